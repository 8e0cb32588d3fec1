//! The model and the mode: what the agent reads at each step, and what the next start finds again.

use std::sync::Arc;

use anyhow::bail;
use tokio::sync::watch;

use super::strings::text_with;
use super::update::{Notice, Topic};
use super::{Mailbox, Message};
use crate::agent::Controls;
use crate::guard::Mode;
use crate::planner::Planner;
use crate::store::{self, Change, Settings, SettingsFile};

pub struct Preferences {
    pub controls: watch::Sender<Controls>,
    file: SettingsFile,
    mailbox: Mailbox,
}

impl Preferences {
    /// A bad file or model is reported and the window opens all the same.
    pub fn load(mailbox: Mailbox) -> anyhow::Result<Self> {
        let file = SettingsFile::in_folder(&store::home()?);
        let settings = file.load();
        mailbox.post(Message::Notice(Notice::of(Topic::Settings, &settings)));
        // Pages must not go to a provider by default when the unreadable file may have chosen otherwise.
        let settings = settings.unwrap_or_else(|_| Settings::with_model(OFFLINE));

        let model = std::env::var("PRIVIS_MODEL").ok().filter(|model| !model.trim().is_empty());
        let planner = usable_planner(model.as_deref().unwrap_or(&settings.model).trim());
        mailbox.post(Message::Notice(Notice::of(Topic::Model, &planner)));
        let planner = Arc::new(planner.or_else(|_| usable_planner(OFFLINE))?);

        let controls = Controls { mode: settings.mode, planner, max_steps: settings.max_steps.get() };
        Ok(Self { controls: watch::Sender::new(controls), file, mailbox })
    }

    pub fn set_model(&self, id: &str) {
        let planner = usable_planner(id);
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

const OFFLINE: &str = "offline";

fn usable_planner(model: &str) -> anyhow::Result<Planner> {
    let planner = Planner::named(Some(model).filter(|model| !model.is_empty()), None)?;
    let choice = Planner::choices().into_iter().find(|choice| choice.id == planner.id());
    if let Some((title, lacking)) = choice.and_then(|choice| Some((choice.title, choice.lacking?))) {
        bail!("{}: {lacking}", text_with("model.unusable", &title));
    }
    Ok(planner)
}
