//! Shows the privacy level, and takes the user's choice of it.

use std::sync::Arc;

use super::App;
use crate::agent::Sight;
use crate::page::site_of;
use crate::protocol::Level;
use crate::sanitize::Wishes;
use crate::shell::Purpose;
use crate::shell::privacy_level::{self, Choices, Reading};
use crate::shell::update::Update;
use crate::store::Change;

impl App {
    pub(super) fn wishes(&self) -> Arc<Wishes> {
        self.preferences.controls.borrow().wishes.clone()
    }

    pub(super) fn demanded_level(&self) -> Level {
        if let Purpose::Guest(_, level) = self.purpose { level } else { Level::Public }
    }

    pub(super) fn level_choices(&self) -> Choices {
        let (wishes, address) = (self.wishes(), &self.page_state.url);
        Choices {
            has_site: site_of(address).is_some(),
            for_site: wishes.site_level_at(address),
            everywhere: wishes.least_level,
            demanded: self.demanded_level(),
        }
    }

    pub(super) fn show_level(&mut self) {
        let (wishes, choices) = (self.wishes(), self.level_choices());
        let privacy = privacy_level::in_force(&wishes, &self.page_state.url, self.reading.as_ref());
        self.interface.show(Update::Level { privacy, choices, sites: &wishes.site_levels });
    }

    /// A blocked request has no address, and tells nothing.
    pub(super) fn note_level(&mut self, sight: &Sight) {
        let reading = Reading { address: sight.address.clone(), privacy: sight.privacy };
        self.reading = Some(reading).filter(|reading| !reading.address.is_empty());
        self.show_level();
    }

    pub(super) fn set_level_here(&mut self, level: Option<Level>) {
        for (site, level) in privacy_level::changes(&self.wishes(), &self.page_state.url, level) {
            self.preferences.change(Change::SiteLevel(&site, level));
        }
        self.show_wishes();
        self.look();
    }

    pub(super) fn change_level(&mut self, change: Change) {
        self.prefer(change);
        self.look();
    }
}
