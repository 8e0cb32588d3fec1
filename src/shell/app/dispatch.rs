//! Hands each command to the part of the window that carries it out.

use super::{App, FileUse};
use crate::engine::{BrowserWindow, Desktop, WindowLayout};
use crate::shell::command::{Claim, Command, Sheet};
use crate::shell::profile_worker::ProfileOp;
use crate::shell::task_runner::{UserStop, Work};
use crate::shell::update::{Notice, Topic, Update};
use crate::shell::{WindowKind, provider_settings};
use crate::store::{SettingChange, Switch};

impl App {
    pub fn dispatch(&mut self, command: Command) {
        if self.takes_from_agent(command.claim()) {
            self.runner.interrupt_now(UserStop::TakenOver);
        }
        match command {
            Command::Ready => self.begin(),
            Command::PlacePage(margins) => {
                self.page_share = 1.0 - margins.right / margins.window_width;
                self.layout.place_page(margins)
            }
            Command::FloatOverPage { area } => self.layout.cut_out(area),
            Command::CoverPage { covered } => self.cover_page(covered),
            Command::ShowSheet { sheet } => self.show_sheet(sheet),
            Command::Focus { on } => self.focus(on),
            Command::FocusPage => self.focus_page(),
            Command::Edit { command } => self.layout.edit(command),
            // `Windows` sees to these, and to a new window of the same kind.
            Command::Quit | Command::CloseWindow => {}
            Command::NewWindow => self.start_again(&[]),
            Command::ToggleFullScreen => self.toggle_full_screen(),
            Command::TogglePanel => self
                .set_switch(Switch::ShowPanel, !self.preferences.settings.show_panel || self.runner.question.is_some()),

            Command::Open { address } => self.open(&address, &self.preferences.settings.search.clone()),
            Command::OpenDemo { site } => self.open_demo(site),
            Command::ChooseFileToOpen => self.choose_files(FileUse::Open),
            Command::OpenDownload { name } => self.open_download(&name),
            Command::UnlockDocument { password } => self.page.unlock_document(&password),
            Command::Back => self.page.go(false),
            Command::Forward => self.page.go(true),
            Command::Reload => self.page.reload(),
            Command::StopLoading => self.page.stop_loading(),
            Command::NewTab => self.report(Topic::Tabs, &self.page.new_tab()),
            Command::ReopenTab => self.report(Topic::Tabs, &self.page.reopen_tab()),
            Command::SwitchTab { id } => self.page.switch_tab(id),
            Command::CycleTabs { by } => self.page.cycle_tabs(by),
            Command::MoveTab { id, place } => self.page.move_tab(id, place),
            Command::CloseTab { id } => self.page.close_tab(id),
            Command::NewPrivateWindow => self.start_again(&["--private"]),
            Command::Find { words, backwards } => self.find(words, backwards),
            Command::Zoom { steps } => self.page.zoom(steps),
            Command::Print => self.report(Topic::File, &self.page.print()),
            Command::SavePage => self.save_page(),
            Command::OpenInOtherBrowser => self.open_in_other_browser(),
            Command::BecomeDefaultBrowser => self.become_default_browser(),
            Command::AnswerPermission { id, allowed } => self.page.answer_permission(id, allowed),
            Command::CancelDownload { id } => self.page.cancel_download(id),
            Command::ShowDownloadsFolder => {
                self.report(Topic::File, &BrowserWindow::open_path(&crate::downloads::folder()))
            }
            Command::ToggleBookmark => self.toggle_bookmark(),
            Command::RemoveBookmark { url } => self.remove_bookmark(url),
            Command::Suggest { typed } => self.suggest(typed),
            Command::SearchHistory { words } => self.search_history(words),
            Command::ForgetVisit { url } => self.forget_visits(Some(url)),
            Command::ClearHistory => self.forget_visits(None),
            Command::ClearBrowsingData => self.clear_browsing_data(),
            Command::BlockTrackersHere { blocks } => self.block_trackers_here(blocks),
            Command::UpdateTrackers => self.shared.update_trackers(),

            Command::FillPassword { username } => self.fill_password(username),
            Command::SavePassword { username } => self.accept_password(&username),
            Command::DeclinePassword { for_good } => self.decline_password(for_good),
            Command::ShowPassword { origin, username } => self.show_password(&origin, &username),
            Command::RemovePassword { origin, username } => self.remove_password(origin, username),
            Command::OfferPasswordsAgain { origin } => self.offer_passwords_again(origin),
            Command::ImportPasswords => self.import_passwords(),

            Command::RunGoal { goal } => self.start_work(Some(goal)),
            Command::ChooseAttachments => self.choose_files(FileUse::Attach),
            Command::Detach { index } => self.detach(index),
            Command::Resume => self.start_work(None),
            Command::Stop => self.runner.interrupt_now(UserStop::Stopped),
            Command::Pause => self.runner.interrupt_between_actions(UserStop::Paused),
            Command::TakeOver => self.runner.interrupt_between_actions(UserStop::HandedOver),
            Command::NewTask => self.new_task(),
            Command::Answer { question, answer } => self.answer(question, answer),
            Command::ShowReceipt { id } => self.show_receipt(id),
            Command::SaveReceipt { id } => self.save_receipt(id),

            Command::ToggleRecording => self.toggle_recording(),
            Command::DraftRoutine { routine } => self.draft_routine(routine),
            Command::SaveRoutine { routine } => {
                self.with_library(ProfileOp::SaveRoutine, |library| library.save(routine).map(drop))
            }
            Command::DeleteRoutine { name } => {
                self.with_library(ProfileOp::Routines, move |library| library.delete(&library.named(&name)?))
            }
            Command::ExportRoutine { name } => self.export_routine(name),
            Command::ImportRoutine => self.import_routine(),
            Command::RunRoutine { name, rows, afresh } => self.run_routine(name, rows, afresh),
            Command::ExportResults { as_csv } => self.export_results(as_csv),
            Command::KeepGoals { kept } => self.keep_goals(kept),
            Command::ForgetGoals => self.forget_goals(),

            Command::TogglePreview => self.toggle_preview(),
            Command::MarkArea { area, scope } => self.mark_area(area, scope),
            Command::MarkWord { word, scope } => self.mark_word(&word, scope),
            Command::Unmark { id } => {
                self.profile.unmark(id);
                self.show_user_rules();
            }
            Command::Unhide { preview, mask } => self.unhide(preview, mask),
            Command::RememberAlarm { preview, mask } => self.remember_alarm(preview, mask),
            Command::ForgetAlarm { id } => {
                self.profile.forget_alarm(id);
                self.show_user_rules();
            }
            Command::SetLevelHere { level } => self.set_level_here(level),
            Command::SetLevelEverywhere { level } => self.change_level(SettingChange::LeastLevel(level)),
            Command::ResetSiteLevel { site } => self.change_level(SettingChange::SiteLevel(&site, None)),
            Command::ToggleThisSite => self.toggle_this_site(),
            Command::SetSiteClosed { site, closed } => self.set_site_closed(&site, closed),

            Command::DescribePerson { person, details } => {
                self.profile
                    .worker
                    .run(ProfileOp::Describe, move |file| file.change(|all| all.describe(&person, &details)));
            }
            Command::AddDocument { person, label } => self.add_document(person, label),
            Command::RemoveDocument { person, label } => self.remove_document(person, label),
            Command::Unlock { passphrase } => {
                self.profile.worker.run(ProfileOp::Unlock, |file| file.unlock(passphrase))
            }
            Command::ExportProfile { passphrase } => self.export_profile(passphrase),
            Command::ImportProfile { passphrase } => self.import_profile(passphrase),
            Command::EraseProfile => self.profile.worker.run(ProfileOp::Erase, |file| Ok(file.erase()?)),
            Command::SearchAudit { words } => self.search_audit(words, |_| Ok(())),
            Command::ExportAudit { as_csv } => self.export_audit(as_csv),
            Command::ClearAudit => self.search_audit(String::new(), |audit| audit.clear()),

            Command::SetModel { id } => self.change_setting(SettingChange::Model(&id)),
            Command::SetMode { mode } => self.change_setting(SettingChange::Mode(mode)),
            Command::SetLanguage { id } => self.set_language(id.as_deref()),
            Command::SetSwitch { switch, is_on } => self.set_switch(switch, is_on),
            Command::SetPanelWidth { width } => self.change_setting(SettingChange::PanelWidth(width)),
            Command::SetSearch { address } => self.set_search(&address),
            Command::SetEngine { engine } => self.set_engine(engine),
            Command::SetTheme { theme } => self.change_setting(SettingChange::Theme(theme)),
            Command::RefreshChoices => self.preferences.reload(),
            Command::Connect { id, entered } => {
                provider_settings::connect(
                    &id,
                    entered,
                    self.preferences.file.clone(),
                    self.profile.worker.clone(),
                    self.mailbox.clone(),
                );
            }
            Command::FetchModels => {
                self.shared.models.borrow_mut().fetch_again();
                self.show_models();
            }
        }
    }

    fn takes_from_agent(&self, claim: Claim) -> bool {
        match (self.runner.work(), claim) {
            (None | Some(Work::Recording), _) | (_, Claim::Nothing) => false,
            // An outside agent's next call would get whichever tab is in front by then.
            (Some(work), Claim::TheScreen) => work == Work::Relayed,
            (_, Claim::Tab(id)) => self.page.is_in_reach(id),
            (_, Claim::Everything) => true,
        }
    }

    /// Shows the error, or takes the topic's last one away.
    pub(super) fn report<T>(&self, topic: Topic, result: &anyhow::Result<T>) {
        self.mailbox.notify(Notice::of(topic, result));
    }

    pub(super) fn show_sheet(&mut self, sheet: Sheet) {
        self.preview.end();
        self.ui.focus();
        self.sheet = Some(sheet);
        match sheet {
            Sheet::Providers => {
                return self
                    .ui
                    .show(Update::Providers { connections: provider_settings::list(&self.preferences.setup) });
            }
            Sheet::Settings | Sheet::Help | Sheet::About => self.show_program(),
            Sheet::Downloads => self.ui.show(Update::Downloads { downloads: &self.shared.downloads.borrow() }),
            Sheet::History | Sheet::Passwords if self.window_kind != WindowKind::Private => {
                self.profile.worker.run(ProfileOp::FindKey, |file| file.ensure_key())
            }
            _ => {}
        }
        self.ui.show(Update::Sheet { sheet });
    }

    fn cover_page(&mut self, covered: bool) {
        self.page_covered = covered;
        if !covered {
            self.preview.end();
        }
    }
}
