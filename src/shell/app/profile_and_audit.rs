//! What the window remembers for the user: the profile, the closed sites and the audit trail.

use std::sync::Arc;

use anyhow::Context;

use super::App;
use crate::detect::Cause;
use crate::page::{Raw, is_on_site, site_of};
use crate::shell::command::Sheet;
use crate::shell::profile_worker::{Errand, Report};
use crate::shell::strings::text;
use crate::shell::update::{Notice, Topic, Update};
use crate::shell::{Message, Purpose, save_dialog};
use crate::store::{AuditTrail, Change, Entry, Profile, Trouble, site_as_typed};

const MOST_ENTRIES_SHOWN: usize = 500;

impl App {
    /// Tells the agent and the interface what is private now.
    pub(super) fn show_wishes(&mut self) {
        let (old, mut wishes) =
            (self.wishes(), self.preferences.settings.wishes(self.demanded_level(), self.personal.wishes()));
        self.reading.take_if(|_| old.least_level != wishes.least_level || old.site_levels != wishes.site_levels);
        wishes
            .unread
            .extend(self.preferences.is_unread.then(|| Cause::SettingsUnread.warning(text("settings.unread"))));
        self.interface.show(Update::Personal { listing: self.personal.listing(), closed_sites: &wishes.closed_sites });
        self.preferences.controls.send_modify(|controls| controls.wishes = Arc::new(wishes));
        self.show_level();
    }

    pub(super) fn take_personal(&mut self, report: Report) {
        if report.errand != Errand::Load {
            self.interface.show(Update::ErrandEnded(report.ending()));
        }
        let unlocked = report.errand == Errand::Unlock && report.done.is_ok();
        let unsaved = report.done.as_ref().err().filter(|_| report.errand == Errand::Mark).map(Trouble::to_string);
        let was_read = self.personal.state.is_some();
        let old_problem = self.personal.problem();
        self.personal.take(report);
        if unlocked && self.purpose != Purpose::Private {
            self.personal.save_marks();
        }
        if unlocked || unsaved.is_some() || !was_read || old_problem != self.personal.problem() {
            self.mailbox.notify(Notice::about_sheet(
                Topic::Profile,
                self.personal.problem().or(unsaved),
                Sheet::Profile,
            ));
        }
        self.show_wishes();
    }

    pub(super) fn export_profile(&self, passphrase: Raw) {
        let (profile, dialog) = (self.personal.profile.clone(), self.dialog("profile.exportDialog"));
        save_dialog::save(dialog.set_file_name("privis-profile.json"), self.mailbox.clone(), move || {
            profile.export(&passphrase)
        });
    }

    pub(super) fn import_profile(&self, passphrase: Raw) {
        let (chosen, worker) = (self.dialog("profile.importDialog").pick_file(), self.personal.worker.clone());
        tokio::spawn(async move {
            let Some(chosen) = chosen.await else { return };
            worker.run(Errand::Import, move |file| {
                let imported = Profile::import(chosen.path(), &passphrase)?;
                file.change(|profile| profile.absorb(imported))
            });
        });
    }

    pub(super) fn is_site_closed(&self) -> bool {
        self.preferences.settings.closed_sites.iter().any(|site| is_on_site(&self.page_state.url, site))
    }

    pub(super) fn toggle_this_site(&mut self) {
        let address = self.page_state.url.clone();
        let mut closing = self.preferences.settings.closed_sites.clone();
        closing.retain(|site| is_on_site(&address, site));
        if closing.is_empty() {
            site_of(&address).inspect(|site| self.set_site_closed(site, true));
        }
        closing.iter().for_each(|site| self.set_site_closed(site, false));
    }

    pub(super) fn set_site_closed(&mut self, typed: &str, closed: bool) {
        let site = site_as_typed(typed).context(text("marks.notASite"));
        self.report(Topic::Marks, &site);
        if let Ok(site) = site {
            self.prefer(if closed { Change::CloseSite(&site) } else { Change::OpenSite(&site) });
            self.show_page_state();
            self.look();
        }
    }

    pub(super) fn search_audit(&self, words: String, first: fn(&AuditTrail) -> anyhow::Result<()>) {
        let (audit, recorder, mailbox) = (self.audit.clone(), self.recorder.clone(), self.mailbox.clone());
        tokio::task::spawn_blocking(move || {
            recorder.inspect(|recorder| recorder.flush());
            let entries = first(&audit).and_then(|()| audit.search(&words, MOST_ENTRIES_SHOWN));
            mailbox.notify(Notice::of(Topic::Audit, &entries));
            mailbox.post(Message::Audit(words, entries.unwrap_or_default()));
        });
    }

    pub(super) fn show_audit(&mut self, words: &str, entries: &[Entry]) {
        self.interface.show(Update::Audit { words, entries, more: entries.len() == MOST_ENTRIES_SHOWN });
    }

    pub(super) fn export_audit(&self, as_csv: bool) {
        let (audit, name) = (self.audit.clone(), if as_csv { "privis-audit.csv" } else { "privis-audit.json" });
        let dialog = self.dialog("audit.exportDialog").set_file_name(name);
        save_dialog::save(dialog, self.mailbox.clone(), move || if as_csv { audit.csv() } else { audit.json() });
    }
}
