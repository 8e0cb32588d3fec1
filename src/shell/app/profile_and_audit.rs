//! What the window remembers for the user: the profile, the closed sites and the audit trail.

use std::sync::Arc;

use anyhow::Context;

use super::App;
use crate::detect::Warning;
use crate::page::{Raw, is_on_site, site_of};
use crate::shell::command::Sheet;
use crate::shell::error::WindowError;
use crate::shell::profile_worker::{ProfileOp, ProfileReport};
use crate::shell::update::{Notice, Topic, Update};
use crate::shell::{Message, WindowKind, save_dialog};
use crate::store::{AuditEntry, AuditTrail, Person, Profile, ProfileError, SettingChange, site_as_typed};

const MOST_ENTRIES_SHOWN: usize = 500;

impl App {
    /// Tells the agent and the interface what is private now.
    pub(super) fn show_user_rules(&mut self) {
        let (old, mut user_rules) =
            (self.user_rules(), self.preferences.settings.user_rules(self.demanded_level(), self.profile.user_rules()));
        self.reading
            .take_if(|_| old.least_level != user_rules.least_level || old.site_levels != user_rules.site_levels);
        user_rules.unread.extend(self.preferences.is_unread.then_some(Warning::SettingsUnread));
        self.ui.show(Update::Profile { listing: self.profile.listing(), closed_sites: &user_rules.closed_sites });
        self.preferences.live_settings.send_modify(|live_settings| live_settings.user_rules = Arc::new(user_rules));
        self.show_level();
        self.show_routines();
        self.ui.show(Update::Goals(&self.profile.goals));
    }

    pub(super) fn on_profile_report(&mut self, report: ProfileReport) {
        if report.op != ProfileOp::Load {
            self.ui.show(Update::ProfileOpEnded(report.ending()));
        }
        let unlocked = report.op == ProfileOp::Unlock && report.done.is_ok();
        let has_no_page = matches!(report.op, ProfileOp::Mark | ProfileOp::KeepValue | ProfileOp::Bookmark);
        let unsaved = report.done.as_ref().err().filter(|_| has_no_page).map(ProfileError::to_string);
        self.follow_profile_op(&report);
        let was_read = self.profile.state.is_some();
        let old_problem = self.profile.problem();
        self.profile.take(report);
        if unlocked && self.window_kind != WindowKind::Private {
            self.profile.save_marks();
        }
        if unlocked || unsaved.is_some() || !was_read || old_problem != self.profile.problem() {
            self.mailbox.notify(Notice::about_sheet(
                Topic::Profile,
                self.profile.problem().or(unsaved),
                Sheet::Profile,
            ));
        }
        self.show_user_rules();
        self.show_kept();
        self.show_page_state();
    }

    /// For what lies under the profile's key.
    fn follow_profile_op(&mut self, report: &ProfileReport) {
        let of_passwords = match (report.op, &report.done) {
            (ProfileOp::SavePassword, Err(error @ ProfileError::Other(_))) | (ProfileOp::Passwords, Err(error)) => {
                Some(error)
            }
            _ => report.passwords.as_ref().err(),
        };
        for (topic, error) in [(Topic::Bookmarks, report.bookmarks.as_ref().err()), (Topic::Passwords, of_passwords)] {
            if error.is_some() || report.op != ProfileOp::Load {
                self.mailbox.notify(Notice::of(topic, &error.map_or(Ok(()), |error| Err(anyhow::anyhow!("{error}")))));
            }
        }
        match (report.op, &report.done) {
            (ProfileOp::SavePassword, done) => self.on_password_saved(done),
            (ProfileOp::Unlock, Ok(())) => {
                self.shared.memory.run(|memory| memory.open());
                self.encrypt_bookmarks();
                self.save_accepted_password();
            }
            (ProfileOp::Erase, Ok(())) => self.shared.memory.run(|memory| {
                let erased = memory.erase();
                memory.report(erased);
            }),
            _ => {}
        }
    }

    pub(super) fn export_profile(&self, passphrase: Raw) {
        let (profile, dialog) = (self.profile.profile.clone(), self.dialog("profile-export-dialog"));
        save_dialog::save(dialog.set_file_name("privis-profile.json"), self.mailbox.clone(), move || {
            profile.export(&passphrase)
        });
    }

    pub(super) fn import_profile(&self, passphrase: Raw) {
        let (chosen, worker) = (self.dialog("profile-import-dialog").pick_file(), self.profile.worker.clone());
        tokio::spawn(async move {
            let Some(chosen) = chosen.await else { return };
            worker.run(ProfileOp::Import, move |file| {
                let imported = Profile::import(chosen.path(), &passphrase)?;
                file.change(|profile| profile.merge(imported))
            });
        });
    }

    pub(super) fn add_document(&self, person: Person, label: String) {
        let (chosen, worker) = (self.dialog("document-dialog").pick_file(), self.profile.worker.clone());
        tokio::spawn(async move {
            let Some(chosen) = chosen.await else { return };
            worker.run(ProfileOp::Document, move |file| file.keep_document(&person, &label, chosen.path()));
        });
    }

    pub(super) fn remove_document(&self, person: Person, label: String) {
        let remove = move |profile: &mut Profile| {
            profile.documents.entry(person).or_default().remove(&label);
            profile.documents.retain(|_, all| !all.is_empty());
            Ok(())
        };
        self.profile.worker.run(ProfileOp::Document, |file| file.change(remove));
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
        let site = site_as_typed(typed).context(WindowError::NotASite);
        self.report(Topic::Marks, &site);
        if let Ok(site) = site {
            self.change_setting(if closed { SettingChange::CloseSite(&site) } else { SettingChange::OpenSite(&site) });
            self.show_page_state();
            self.refresh_preview();
        }
    }

    pub(super) fn search_audit(&self, words: String, first: fn(&AuditTrail) -> anyhow::Result<()>) {
        let (audit, audit_writer, mailbox) = (self.audit.clone(), self.audit_writer.clone(), self.mailbox.clone());
        tokio::task::spawn_blocking(move || {
            audit_writer.inspect(|audit_writer| audit_writer.flush());
            let entries = first(&audit).and_then(|()| audit.search(&words, MOST_ENTRIES_SHOWN));
            mailbox.notify(Notice::of(Topic::Audit, &entries));
            mailbox.post(Message::Audit(words, entries.unwrap_or_default()));
        });
    }

    pub(super) fn show_audit(&mut self, words: &str, entries: &[AuditEntry]) {
        self.ui.show(Update::Audit { words, entries, more: entries.len() == MOST_ENTRIES_SHOWN });
    }

    pub(super) fn export_audit(&self, as_csv: bool) {
        let (audit, name) = (self.audit.clone(), if as_csv { "privis-audit.csv" } else { "privis-audit.json" });
        let dialog = self.dialog("audit-export-dialog").set_file_name(name);
        save_dialog::save(dialog, self.mailbox.clone(), move || if as_csv { audit.csv() } else { audit.json() });
    }
}
