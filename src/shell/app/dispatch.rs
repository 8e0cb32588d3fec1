//! Hands each command to the part of the window that carries it out.

use super::App;
use crate::shell::command::{Command, Sheet};
use crate::shell::profile_worker::Errand;
use crate::shell::provider_settings;
use crate::shell::task_runner::Interruption;
use crate::shell::update::{Notice, Topic, Update};
use crate::store::Change;

impl App {
    pub fn obey(&mut self, command: Command) {
        if command.takes_the_page() {
            self.conversation.interrupt_now(Interruption::TakenOver);
        }
        match command {
            Command::Ready => self.begin(),
            Command::PlacePage { top, right, window_width } => self.layout.place_page(top, right, window_width),
            Command::CoverPage { covered } => self.cover_page(covered),
            Command::ShowSheet { sheet } => self.show_sheet(sheet),
            Command::Focus { on } => self.focus(on),
            Command::FocusPage => self.focus_page(),
            Command::Edit { command } => self.layout.edit(&command),
            // The event loop sees to it.
            Command::Quit => {}

            Command::Open { address } => self.open(&address, &self.preferences.settings.search.clone()),
            Command::OpenDemo { site } => self.open_demo(site),
            Command::Back => self.page.go(false),
            Command::Forward => self.page.go(true),
            Command::Reload => self.page.reload(),
            Command::StopLoading => self.page.stop_loading(),
            Command::NewTab => self.report(Topic::Tabs, &self.page.new_tab()),
            Command::ReopenTab => self.report(Topic::Tabs, &self.page.reopen_tab()),
            Command::SwitchTab { id } => self.page.switch_tab(id),
            Command::CycleTabs { by } => self.page.cycle_tabs(by),
            Command::CloseTab { id } => self.page.close_tab(id),
            Command::NewPrivateWindow => self.open_private_window(),
            Command::Find { words, backwards } => self.find(words, backwards),
            Command::Zoom { steps } => self.page.zoom(steps),
            Command::Print => self.page.print(),
            Command::AnswerPermission { id, allowed } => self.page.answer_permission(id, allowed),
            Command::CancelDownload { id } => self.page.cancel_download(id),
            Command::ShowDownloads => self.report(Topic::File, &crate::webview::show_downloads_folder()),
            Command::ToggleBookmark => self.toggle_bookmark(),
            Command::RemoveBookmark { url } => self.change_bookmarks(self.bookmarks_file.remove(&url)),
            Command::ClearBrowsingData => self.clear_browsing_data(),

            Command::Pursue { goal } => self.work(Some(goal)),
            Command::Resume => self.work(None),
            Command::Stop => self.conversation.interrupt_now(Interruption::Stopped),
            Command::Pause => self.conversation.interrupt_between_actions(Interruption::Paused),
            Command::TakeOver => self.conversation.interrupt_between_actions(Interruption::HandedOver),
            Command::NewTask => self.new_task(),
            Command::Answer { question, agreed, value } => self.answer(question, agreed, value),
            Command::ShowReceipt { id } => self.show_receipt(id),
            Command::SaveReceipt { id } => self.save_receipt(id),

            Command::ToggleSight => self.toggle_sight(),
            Command::MarkArea { area, extent } => self.mark_area(area, extent),
            Command::MarkWord { word, extent } => self.mark_word(&word, extent),
            Command::Unmark { id } => {
                self.personal.unmark(id);
                self.show_wishes();
            }
            Command::Spare { sight, mask } => self.spare(sight, mask),
            Command::RememberAlarm { sight, mask } => self.remember_alarm(sight, mask),
            Command::ForgetAlarm { id } => {
                self.personal.forget_alarm(id);
                self.show_wishes();
            }
            Command::SetLevelHere { level } => self.set_level_here(level),
            Command::SetLevelEverywhere { level } => self.change_level(Change::LeastLevel(level)),
            Command::ResetSiteLevel { site } => self.change_level(Change::SiteLevel(&site, None)),
            Command::ToggleThisSite => self.toggle_this_site(),
            Command::SetSiteClosed { site, closed } => self.set_site_closed(&site, closed),

            Command::DescribePerson { relation, details } => {
                self.personal
                    .worker
                    .run(Errand::Describe, move |file| file.change(|all| all.describe(relation, &details)));
            }
            Command::Unlock { passphrase } => self.personal.worker.run(Errand::Unlock, |file| file.unlock(passphrase)),
            Command::ExportProfile { passphrase } => self.export_profile(passphrase),
            Command::ImportProfile { passphrase } => self.import_profile(passphrase),
            Command::EraseProfile => self.personal.worker.run(Errand::Erase, |file| Ok(file.erase()?)),
            Command::SearchAudit { words } => self.search_audit(words, |_| Ok(())),
            Command::ExportAudit { as_csv } => self.export_audit(as_csv),
            Command::ClearAudit => self.search_audit(String::new(), |audit| audit.clear()),

            Command::SetModel { id } => self.prefer(Change::Model(&id)),
            Command::SetMode { mode } => self.prefer(Change::Mode(mode)),
            Command::SetLanguage { language } => self.prefer(Change::Language(language)),
            Command::SetTheme { theme } => self.prefer(Change::Theme(theme)),
            Command::RefreshChoices => self.preferences.reload(),
            Command::Connect { id, entered } => {
                provider_settings::connect(&id, entered, self.preferences.file.clone(), self.mailbox.clone());
            }
            Command::FetchModels => {
                self.models.fetch_again();
                self.interface.show(Update::Models(&self.models.state));
            }
        }
    }

    /// Shows the error, or takes the topic's last one away.
    pub(super) fn report<T>(&self, topic: Topic, result: &anyhow::Result<T>) {
        self.mailbox.notify(Notice::of(topic, result));
    }

    pub(super) fn prefer(&mut self, change: Change) {
        self.preferences.change(change);
        self.show_preferences();
    }

    fn show_sheet(&mut self, sheet: Sheet) {
        self.seeing.end();
        self.interface.focus();
        self.interface.show(match sheet {
            Sheet::Keys => Update::Settings { connections: provider_settings::list(&self.preferences.setup) },
            sheet => Update::Sheet { sheet },
        });
    }

    fn cover_page(&mut self, covered: bool) {
        self.page_covered = covered;
        if !covered {
            self.seeing.end();
        }
    }
}
