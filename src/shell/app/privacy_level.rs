//! Shows the privacy level, and takes the user's choice of it.

use std::sync::Arc;

use super::App;
use crate::agent::Preview;
use crate::page::site_of;
use crate::protocol::Level;
use crate::sanitize::UserRules;
use crate::shell::WindowKind;
use crate::shell::privacy_level::{self, LastLevel, LevelChoices};
use crate::shell::update::Update;
use crate::store::SettingChange;

impl App {
    pub(super) fn user_rules(&self) -> Arc<UserRules> {
        self.preferences.live_settings.borrow().user_rules.clone()
    }

    pub(super) fn demanded_level(&self) -> Level {
        if let WindowKind::Mcp(_, level) = self.window_kind { level } else { Level::Public }
    }

    pub(super) fn level_choices(&self) -> LevelChoices {
        let (user_rules, address) = (self.user_rules(), &self.page_state.url);
        LevelChoices {
            has_site: site_of(address).is_some(),
            for_site: user_rules.site_level_at(address),
            everywhere: user_rules.least_level,
            demanded: self.demanded_level(),
        }
    }

    pub(super) fn show_level(&mut self) {
        let (user_rules, choices) = (self.user_rules(), self.level_choices());
        let privacy = privacy_level::in_force(&user_rules, &self.page_state.url, self.reading.as_ref());
        self.ui.show(Update::Level { privacy, choices, sites: &user_rules.site_levels });
    }

    /// A blocked request has no address, and tells nothing.
    pub(super) fn note_level(&mut self, preview: &Preview) {
        let reading = LastLevel { address: preview.address.clone(), privacy: preview.privacy };
        self.reading = Some(reading).filter(|reading| !reading.address.is_empty());
        self.show_level();
    }

    pub(super) fn set_level_here(&mut self, level: Option<Level>) {
        for (site, level) in privacy_level::changes(&self.user_rules(), &self.page_state.url, level) {
            self.preferences.change(SettingChange::SiteLevel(&site, level));
        }
        self.show_user_rules();
        self.refresh_preview();
    }

    pub(super) fn change_level(&mut self, change: SettingChange) {
        self.change_setting(change);
        self.refresh_preview();
    }
}
