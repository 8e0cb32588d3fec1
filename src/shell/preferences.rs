//! The settings in force: what the agent reads at each step, and what the next start finds again.

use std::sync::Arc;

use anyhow::bail;
use tokio::sync::watch;

use super::error::WindowError;
use super::update::{Notice, Topic};
use super::{Mailbox, Message, WindowKind};
use crate::agent::LiveSettings;
use crate::guard::Mode;
use crate::language::Language;
use crate::planner::{OFFLINE, Planner, ServiceSettings, services, setting};
use crate::platform;
use crate::protocol::Choice;
use crate::store::{SettingChange, Settings, SettingsFile};

pub struct Preferences {
    pub live_settings: watch::Sender<LiveSettings>,
    /// Its model and mode are the file's. Those in force are in `controls`.
    pub settings: Settings,
    /// The file has never been read, so the closed sites and the levels are not known.
    pub is_unread: bool,
    pub setup: ServiceSettings,
    pub choices: Vec<Choice>,
    pub file: SettingsFile,
    /// What the file last held, or the mistake in it.
    last_read: Result<Settings, String>,
    remembers: bool,
    /// The number of the last enquiry for choices, whose answer alone counts.
    enquiry: u64,
    mailbox: Mailbox,
}

impl Preferences {
    /// A bad file or model is reported and the window opens all the same.
    pub fn load(file: SettingsFile, mailbox: Mailbox, window_kind: WindowKind) -> Self {
        let loaded = file.load();
        mailbox.notify(Notice::of(Topic::Settings, &loaded));
        let last_read = loaded.map_err(|error| error.to_string());
        let settings = last_read.clone().unwrap_or_else(|_| Settings::cautious(OFFLINE));
        apply_language(settings.language);

        let setup = file.setup(&settings);
        let planner = usable_planner(&setting("PRIVIS_MODEL").unwrap_or(settings.model.clone()), &setup);
        mailbox.notify(Notice::of(Topic::Model, &planner));
        let planner = Arc::new(planner.unwrap_or_else(|_| Planner::offline()));

        let mode = if let WindowKind::Mcp(Some(mode), _) = window_kind { mode } else { settings.mode };
        let live_settings =
            LiveSettings { mode, planner, max_steps: settings.max_steps.get(), user_rules: Arc::default() };
        let (live_settings, choices) = (watch::Sender::new(live_settings), setup.configured(services()));
        let (is_unread, remembers) = (last_read.is_err(), window_kind != WindowKind::Private);
        Self { live_settings, settings, is_unread, setup, choices, file, last_read, remembers, enquiry: 0, mailbox }
    }

    pub fn chosen(&self) -> (Choice, Mode) {
        let live_settings = self.live_settings.borrow();
        (live_settings.planner.choice(), live_settings.mode)
    }

    /// Takes up what an editor or another window has changed. The model and the mode stay this window's own.
    pub fn reread(&mut self) {
        let loaded = self.file.load();
        let now = loaded.as_ref().cloned().map_err(ToString::to_string);
        if std::mem::replace(&mut self.last_read, now.clone()) == now {
            return;
        }
        self.mailbox.notify(Notice::of(Topic::Settings, &loaded));
        if let Ok(settings) = loaded {
            apply_language(settings.language);
            self.live_settings.send_modify(|live_settings| live_settings.max_steps = settings.max_steps.get());
            (self.settings, self.is_unread) = (settings, false);
        }
    }

    /// Takes up the saved connections anew. The chosen planner stays, even if it can no longer be used.
    pub fn reload(&mut self) {
        let reloaded = self.file.load().and_then(|settings| {
            self.setup = self.file.setup(&settings);
            let planner = Arc::new(Planner::named(Some(self.live_settings.borrow().planner.id()), &self.setup)?);
            self.live_settings.send_modify(|live_settings| live_settings.planner = planner);
            Ok(())
        });
        self.mailbox.notify(Notice::of(Topic::Settings, &reloaded));
        self.choices = self.setup.configured(services());
        self.query_services();
    }

    /// Asks the services that need no key for their models.
    pub fn query_services(&mut self) {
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

    /// The change holds in this window even if it cannot be saved.
    pub fn change(&mut self, change: SettingChange) {
        match change {
            SettingChange::Model(id) => {
                let planner = usable_planner(id, &self.setup);
                self.mailbox.notify(Notice::of(Topic::Model, &planner));
                let Ok(planner) = planner else { return };
                self.live_settings.send_modify(|live_settings| live_settings.planner = Arc::new(planner));
            }
            SettingChange::Mode(mode) => self.live_settings.send_modify(|live_settings| live_settings.mode = mode),
            SettingChange::Language(language) => {
                self.settings.language = language;
                apply_language(language);
            }
            SettingChange::Theme(theme) => self.settings.theme = theme,
            SettingChange::Engine(engine) => self.settings.engine = engine,
            SettingChange::Switch(switch, is_on) => *self.settings.switch(switch) = is_on,
            SettingChange::PanelWidth(width) => self.settings.panel_width = width,
            SettingChange::Search(address) => self.settings.search = address.into(),
            SettingChange::CloseSite(site) | SettingChange::OpenSite(site) => {
                self.settings.closed_sites.retain(|other| other != site);
                self.settings.closed_sites.extend(matches!(change, SettingChange::CloseSite(_)).then(|| site.into()));
            }
            SettingChange::LeastLevel(level) => self.settings.privacy = level,
            SettingChange::SiteLevel(site, level) => self.settings.set_site_level(site, level),
            SettingChange::Connection(..) => {}
        }
        if self.remembers {
            self.mailbox.notify(Notice::of(Topic::Settings, &self.file.save(change)));
        }
    }
}

fn apply_language(chosen: Option<Language>) {
    chosen.unwrap_or_else(|| Language::of_locale(&platform::locale().unwrap_or_default())).make_current();
}

fn usable_planner(id: &str, setup: &ServiceSettings) -> anyhow::Result<Planner> {
    let planner = Planner::named(Some(id), setup)?;
    if let Some(variable) = planner.missing_setting() {
        bail!(WindowError::UnusablePlanner { planner: planner.title(), variable });
    }
    Ok(planner)
}
