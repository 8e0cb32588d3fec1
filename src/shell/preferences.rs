//! The model and the mode: what the agent reads at each step, and what the next start finds again.

use std::sync::Arc;

use anyhow::bail;
use tokio::sync::watch;

use super::strings::text_with;
use super::update::{Notice, Topic};
use super::{Mailbox, Message};
use crate::agent::Controls;
use crate::guard::Mode;
use crate::planner::{OFFLINE, Planner, Setup, services, setting};
use crate::protocol::Choice;
use crate::store::{self, Change, Settings, SettingsFile};

pub struct Preferences {
    pub controls: watch::Sender<Controls>,
    pub setup: Setup,
    pub choices: Vec<Choice>,
    pub file: SettingsFile,
    /// The number of the last enquiry for choices, whose answer alone counts.
    enquiry: u64,
    mailbox: Mailbox,
}

impl Preferences {
    /// A bad file or model is reported and the window opens all the same. `mode` holds for this run only.
    pub fn load(mailbox: Mailbox, mode: Option<Mode>) -> anyhow::Result<Self> {
        let file = SettingsFile::in_folder(&store::home()?);
        let settings = file.load();
        mailbox.post(Message::Notice(Notice::of(Topic::Settings, &settings)));
        // Pages must not go to a provider by default when the unreadable file may have chosen otherwise.
        let settings = settings.unwrap_or_else(|_| Settings::with_model(OFFLINE));

        let setup = settings.setup();
        let planner = usable_planner(&setting("PRIVIS_MODEL").unwrap_or(settings.model), &setup);
        mailbox.post(Message::Notice(Notice::of(Topic::Model, &planner)));
        let planner = Arc::new(planner.unwrap_or_else(|_| Planner::offline()));

        let controls = Controls { mode: mode.unwrap_or(settings.mode), planner, max_steps: settings.max_steps.get() };
        let (controls, choices) = (watch::Sender::new(controls), setup.configured(services()));
        let mut preferences = Self { controls, setup, choices, file, enquiry: 0, mailbox };
        preferences.enquire();
        Ok(preferences)
    }

    /// Takes up the saved connections anew. The chosen planner stays, even if it can no longer be used.
    pub fn reload(&mut self) {
        let reloaded = self.file.load().and_then(|settings| {
            self.setup = settings.setup();
            let planner = Arc::new(Planner::named(Some(self.controls.borrow().planner.id()), &self.setup)?);
            self.controls.send_modify(|controls| controls.planner = planner);
            Ok(())
        });
        self.mailbox.post(Message::Notice(Notice::of(Topic::Settings, &reloaded)));
        self.choices = self.setup.configured(services());
        self.enquire();
    }

    fn enquire(&mut self) {
        self.enquiry += 1;
        let (enquiry, setup, mailbox) = (self.enquiry, self.setup.clone(), self.mailbox.clone());
        let among = services().collect();
        tokio::spawn(async move { mailbox.post(Message::Choices(enquiry, setup.usable(among).await)) });
    }

    pub fn take_choices(&mut self, enquiry: u64, choices: Vec<Choice>) {
        if enquiry == self.enquiry {
            self.choices = choices;
        }
    }

    pub fn set_model(&self, id: &str) {
        let planner = usable_planner(id, &self.setup);
        self.mailbox.post(Message::Notice(Notice::of(Topic::Model, &planner)));
        if let Ok(planner) = planner {
            self.controls.send_modify(|controls| controls.planner = Arc::new(planner));
            self.remember(Change::Model(id));
        }
    }

    pub fn set_mode(&self, mode: Mode) {
        self.controls.send_modify(|controls| controls.mode = mode);
        self.remember(Change::Mode(mode));
    }

    fn remember(&self, change: Change) {
        self.mailbox.post(Message::Notice(Notice::of(Topic::Settings, &self.file.save(change))));
    }
}

fn usable_planner(id: &str, setup: &Setup) -> anyhow::Result<Planner> {
    let planner = Planner::named(Some(id), setup)?;
    if let Some(variable) = planner.lacking() {
        bail!("{}: set {variable}, or use Model › Keys and addresses", text_with("model.unusable", &planner.title()));
    }
    Ok(planner)
}
