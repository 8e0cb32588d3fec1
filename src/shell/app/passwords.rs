//! Saving a password, and filling it in. Only the user's own commands lead here.

use super::App;
use crate::engine;
use crate::language::tr;
use crate::page::{Origin, Raw};
use crate::shell::WindowKind;
use crate::shell::command::Sheet;
use crate::shell::profile_worker::ProfileOp;
use crate::shell::update::{Notice, Topic, Update};
use crate::store::{Passwords, ProfileError, SavedPassword};

pub struct PasswordOffer {
    password: SavedPassword,
    /// It is saved as soon as there is a key.
    is_accepted: bool,
}

impl App {
    pub(super) fn offer_password(&mut self, origin: &Origin, username: &Raw, password: &Raw) {
        let (known, origin, username) = (&self.profile.passwords, origin.as_str(), username.expose());
        let is_saved = known
            .of(origin)
            .any(|saved| saved.password == password.expose() && (saved.username == username || username.is_empty()));
        let is_wanted = self.preferences.settings.offer_passwords && !known.never.iter().any(|never| never == origin);
        if is_wanted && !is_saved && self.window_kind != WindowKind::Private {
            let is_known = known.of(origin).any(|saved| saved.username == username);
            self.ui.show(Update::PasswordOffer { origin, username, is_known });
            let password =
                SavedPassword { origin: origin.into(), username: username.into(), password: password.expose().into() };
            self.password_offer = Some(PasswordOffer { password, is_accepted: false });
        }
    }

    pub(super) fn accept_password(&mut self, username: &str) {
        if let Some(offer) = &mut self.password_offer {
            (offer.password.username, offer.is_accepted) = (username.trim().into(), true);
            self.save_accepted_password();
        }
    }

    pub(super) fn save_accepted_password(&self) {
        if let Some(new) =
            self.password_offer.as_ref().filter(|offer| offer.is_accepted).map(|offer| offer.password.clone())
        {
            self.change_passwords(ProfileOp::SavePassword, |all| all.save(new));
        }
    }

    pub(super) fn on_password_saved(&mut self, done: &Result<(), ProfileError>) {
        match done {
            Ok(()) if self.password_offer.as_ref().is_some_and(|offer| offer.is_accepted) => {
                self.close_password_offer()
            }
            Err(ProfileError::Locked | ProfileError::NoKeyring) => {
                self.dispatch(crate::shell::Command::ShowSheet { sheet: Sheet::Passwords })
            }
            _ => {}
        }
    }

    pub(super) fn decline_password(&mut self, for_good: bool) {
        if let Some(origin) =
            self.password_offer.as_ref().filter(|_| for_good).map(|offer| offer.password.origin.clone())
        {
            self.change_passwords(ProfileOp::Passwords, |all| {
                all.never.push(origin);
                Ok(())
            });
        }
        self.close_password_offer();
    }

    pub(super) fn close_password_offer(&mut self) {
        self.password_offer = None;
        self.ui.show(Update::PasswordOfferClosed);
    }

    pub(super) fn fill_password(&mut self, username: Option<String>) {
        let of_page = self.profile.passwords.of(self.page_state.origin.as_str());
        let meant: Vec<_> =
            of_page.filter(|saved| username.as_ref().is_none_or(|name| *name == saved.username)).collect();
        match meant[..] {
            [] => self.mailbox.notify(Notice::problem(Topic::Passwords, tr!("passwords-none-here"))),
            [saved] => {
                let (filling, mailbox) = (self.page.fill_password(saved.clone()), self.mailbox.clone());
                self.focus_page();
                self.page.focus();
                engine::spawn(async move { mailbox.notify(Notice::of(Topic::Passwords, &filling.await)) });
            }
            _ => {
                self.ui.focus();
                self.ui.show(Update::ChooseAccount);
            }
        }
    }

    pub(super) fn show_password(&mut self, origin: &str, username: &str) {
        if let Some(saved) = self.profile.passwords.of(origin).find(|saved| saved.username == username) {
            self.ui.show(Update::Password { origin, username, password: &saved.password });
        }
    }

    pub(super) fn remove_password(&self, origin: String, username: String) {
        self.change_passwords(ProfileOp::Passwords, move |all| {
            all.remove(&origin, &username);
            Ok(())
        });
    }

    pub(super) fn offer_passwords_again(&self, origin: String) {
        self.change_passwords(ProfileOp::Passwords, move |all| {
            all.never.retain(|never| *never != origin);
            Ok(())
        });
    }

    pub(super) fn import_passwords(&self) {
        let chosen = self.dialog("passwords-import-dialog").pick_file();
        let (worker, mailbox) = (self.profile.worker.clone(), self.mailbox.clone());
        tokio::spawn(async move {
            let Some(chosen) = chosen.await else { return };
            worker.run(ProfileOp::Passwords, move |file| {
                let ((found, left_out), mut count, mut kept) = (Passwords::exported_to(chosen.path())?, 0, 0);
                Passwords::file(file).change(|all| {
                    for new in found {
                        // An old export must not cost the password that works.
                        let known = all.of(&new.origin).find(|old| old.username == new.username).map(|old| *old == new);
                        match known {
                            Some(is_same) => kept += usize::from(!is_same),
                            None => count += all.save(new).map(|()| 1)?,
                        }
                    }
                    Ok(())
                })?;
                let notes = [
                    Some(tr!("passwords-imported", count)),
                    (left_out > 0).then(|| tr!("passwords-left-out", count = left_out)),
                    (kept > 0).then(|| tr!("passwords-kept", count = kept)),
                    Some(tr!("passwords-delete-export")),
                ];
                mailbox.notify(Notice::info(Topic::File, notes.into_iter().flatten().collect::<Vec<_>>().join(" ")));
                Ok(())
            });
        });
    }

    fn change_passwords(
        &self,
        op: ProfileOp,
        edit: impl FnOnce(&mut Passwords) -> anyhow::Result<()> + Send + 'static,
    ) {
        self.profile.worker.run(op, |file| Passwords::file(file).change(|all| Ok(edit(all)?)));
    }
}
