//! What the user has said about their own data: their profile, their marks, their levels and their false alarms.

use std::sync::Arc;

use super::FalseAlarm;
use super::spelling_variants::{self, CanonicalForm};
use super::value_ref::ValueRef;
use super::vault::{MatchDepth, Vault};
use crate::detect::Warning;
use crate::page::{MarkScope, Origin, Raw, RawPage, UserMark, host_of, is_on_site};
use crate::protocol::{Category, Level, Privacy, Reason};

#[derive(Clone, Default)]
pub struct UserRules {
    pub profile_values: Vec<ProfileValue>,
    pub user_marks: Arc<[UserMark]>,
    /// Hosts that the agent may not look at.
    pub closed_sites: Vec<String>,
    /// The least level of any page. At `Public`, the device decides.
    pub least_level: Level,
    /// Hosts whose level the user has chosen.
    pub site_levels: Vec<(String, Level)>,
    /// Values that the planner may see after all.
    pub unhidden: Vec<Raw>,
    /// Those that it may see on one site, in any task.
    pub false_alarms: Vec<FalseAlarm>,
    /// One for each file of rules that could not be read. The gate asks about them.
    pub unread: Vec<Warning>,
}

/// A value of the profile. Its owner and its label are sent, so they come from fixed lists.
#[derive(Clone)]
pub struct ProfileValue {
    pub owner: String,
    pub label: &'static str,
    pub category: Category,
    pub value: Raw,
}

impl UserRules {
    /// The choices that hold for an address. A raised level covers subdomains. A lowered one does not, since a public
    /// site may have its accounts on one.
    pub fn site_levels_at(&self, address: &str) -> impl Iterator<Item = &(String, Level)> {
        self.site_levels.iter().filter(move |(site, level)| match level {
            Level::Public => host_of(address).as_ref() == Some(site),
            _ => is_on_site(address, site),
        })
    }

    /// Of two hosts that hold an address, the longer one counts.
    pub fn site_level_at(&self, address: &str) -> Option<Level> {
        self.site_levels_at(address).max_by_key(|(site, level)| (site.len(), *level)).map(|&(_, level)| level)
    }

    /// The level that the user has chosen for a page. A frame's site can raise it, and never lower it.
    pub fn privacy_of(&self, page: &RawPage) -> Option<Privacy> {
        let own = self.privacy_at(page.url.expose());
        let framed = page.addresses().into_iter().filter_map(|address| self.site_level_at(address)).max();
        let higher = framed.filter(|&level| level > own.unwrap_or_default().level);
        higher.map(|level| Privacy { level, reason: Reason::ChosenForFrame }).or(own)
    }

    /// The level that the user has chosen for an address.
    pub fn privacy_at(&self, address: &str) -> Option<Privacy> {
        match self.site_level_at(address) {
            Some(level) if level >= self.least_level => Some(Privacy { level, reason: Reason::ChosenForSite }),
            _ if self.least_level == Level::Public => None,
            _ => Some(Privacy { level: self.least_level, reason: Reason::ChosenEverywhere }),
        }
    }

    pub fn is_closed_site(&self, address: &str) -> bool {
        self.closed_sites.iter().any(|site| is_on_site(address, site))
    }
}

impl Vault {
    /// Once known, a value stays hidden for the rest of the task, on whatever page.
    pub fn apply_user_rules(&mut self, user_rules: &UserRules, page: &RawPage) {
        for ProfileValue { owner, label, category, value } in &user_rules.profile_values {
            let index = self.intern(value.expose(), *category, label, MatchDepth::Pieces);
            let entry = &mut self.entries[index];
            if entry.owners.is_empty() {
                entry.label = (*label).into();
            }
            if !entry.owners.contains(owner) {
                entry.owners.push(owner.clone());
            }
        }
        for word in user_rules
            .user_marks
            .iter()
            .filter(|user_mark| concerns(user_mark, page))
            .flat_map(|user_mark| &user_mark.words)
        {
            let index = self.intern(word, Category::Private, "", MatchDepth::Pieces);
            self.entries[index].marked = true;
            self.known.add(index, spelling_variants::as_a_word(word));
        }
        let remembered = user_rules.false_alarms.iter().filter(|alarm| alarm.holds_on(page));
        let remembered = remembered.map(|alarm| (CanonicalForm::exact(&alarm.value), Some(page.origin.clone())));
        self.unhidden = user_rules
            .unhidden
            .iter()
            .map(|value| (CanonicalForm::exact(value.expose()), None))
            .chain(remembered)
            .collect();
    }

    /// Gives every value of the profile its placeholder.
    pub(super) fn offer_profile(&mut self) {
        for entry in 0..self.entries.len() {
            if !self.entries[entry].owners.is_empty() {
                self.name(ValueRef { entry, part: None });
            }
        }
    }

    /// Only a detector's guess can be a false alarm, and a secret never counts as one.
    pub(super) fn can_unhide(&self, index: usize) -> bool {
        let entry = &self.entries[index];
        entry.category.has_placeholder() && !entry.marked && entry.owners.is_empty()
    }

    /// A site's false alarm does not bring out what the task has hidden on another.
    pub(super) fn is_unhidden(&self, index: usize) -> bool {
        let is_only_from = |origin: &Origin| self.entries[index].sightings.iter().all(|(_, seen)| seen.matches(origin));
        let mut unhidden = self.unhidden.iter().filter(|(key, _)| self.by_key.get(key) == Some(&index));
        unhidden.any(|(_, origin)| origin.as_ref().is_none_or(is_only_from)) && self.can_unhide(index)
    }
}

/// A page's words also reach a request from a frame, or through the title of another tab.
fn concerns(user_mark: &UserMark, page: &RawPage) -> bool {
    let shows = |origin: &Origin| match &user_mark.scope {
        MarkScope::Page(address) => origin.as_str().ends_with(address.split('/').next().unwrap_or_default()),
        scope => scope.holds(origin.as_str()),
    };
    let frames = page.lines.iter().map(|line| &line.origin).filter(|origin| !origin.matches(&page.origin));
    let tabs = page.tabs.iter().filter(|tab| !tab.active).map(|tab| &tab.origin);
    user_mark.scope.holds(page.url.expose()) || frames.chain(tabs).any(shows)
}
