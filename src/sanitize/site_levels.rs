//! The level of each site that the task has seen. Once a page is personal, its site stays so.

use std::collections::HashMap;

use crate::page::{Origin, Raw, RawPage, site_of};
use crate::protocol::{Level, Privacy, Reason};

#[derive(Clone, Default)]
pub struct SiteLevels {
    highest: HashMap<String, Level>,
    /// The first page that the device judged personal, and why.
    judged: HashMap<String, (Raw, Reason)>,
}

impl SiteLevels {
    /// The level that an earlier page has settled for this one.
    pub fn held(&self, page: &RawPage) -> Option<Privacy> {
        let (url, reason) = self.judged.get(&site_of(page.origin.as_str())?)?;
        Some(Privacy { level: Level::Personal, reason: if *url == page.url { *reason } else { Reason::EarlierPage } })
    }

    pub fn hold(&mut self, origin: &Origin) {
        self.judged.extend(site_of(origin.as_str()).map(|site| (site, (Raw::default(), Reason::EarlierPage))));
    }

    pub fn raise(&mut self, origin: &Origin, level: Level) {
        let highest = self.highest.entry(site_of(origin.as_str()).unwrap_or_default()).or_default();
        *highest = level.max(*highest);
    }

    pub fn note(&mut self, page: &RawPage, Privacy { level, reason }: Privacy) {
        self.raise(&page.origin, level);
        let is_judged =
            matches!(reason, Reason::AccountControl | Reason::PersonalValue | Reason::Records | Reason::Document);
        if let Some(site) = site_of(page.origin.as_str()).filter(|_| is_judged) {
            self.judged.entry(site).or_insert_with(|| (page.url.clone(), reason));
        }
    }

    /// For text that comes without its page, such as another tab's title. A site that was never seen is in doubt.
    pub fn of(&self, origin: &Origin) -> Level {
        self.highest.get(&site_of(origin.as_str()).unwrap_or_default()).copied().unwrap_or(Level::Personal)
    }
}
