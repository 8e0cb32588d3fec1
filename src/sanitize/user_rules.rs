//! What the user has said about their own data: their profile, their marks, their levels and their false alarms.

use std::collections::HashSet;
use std::sync::Arc;

use super::FalseAlarm;
use super::given_values::GivenValue;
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

/// A value of the profile. Its label is sent.
#[derive(Clone)]
pub struct ProfileValue {
    pub owner: Owner,
    pub label: String,
    pub category: Category,
    pub value: Raw,
    /// Not so for a gender or a district, which lists offer to everyone. Such a value is not looked for in pages.
    pub is_distinctive: bool,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Owner {
    /// A word from a fixed list, which is sent as it is.
    Relative(String),
    /// The user's own name for someone, which is sent as a placeholder.
    Named(String),
}

impl Owner {
    pub fn key(&self) -> &str {
        let (Self::Relative(key) | Self::Named(key)) = self;
        key
    }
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
        user_rules.profile_values.iter().for_each(|value| self.take_in(value));
        for ProfileValue { owner, .. } in &user_rules.profile_values {
            if matches!(owner, Owner::Named(title) if !self.titles.contains_key(title)) {
                let index = self.intern(owner.key(), Category::Private, "", MatchDepth::Whole);
                self.titles.insert(owner.key().into(), index);
                self.add_owner(index, owner);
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

    fn take_in(&mut self, ProfileValue { owner, label, category, value, is_distinctive }: &ProfileValue) {
        let index = if *is_distinctive {
            self.intern(value.expose(), *category, label, MatchDepth::Pieces)
        } else if self.undistinctive.insert((owner.key().into(), label.clone(), value.clone())) {
            // Two people's would otherwise share a placeholder, and tell that they are the same.
            self.add_apart(&GivenValue { text: value, category: *category, date: None, label, is_distinctive: false })
        } else {
            return;
        };
        if self.entries[index].owners.is_empty() {
            self.entries[index].label = label.as_str().into();
        }
        self.add_owner(index, owner);
    }

    fn add_owner(&mut self, index: usize, owner: &Owner) {
        if !self.entries[index].owners.contains(owner) {
            self.entries[index].owners.push(owner.clone());
        }
    }

    /// Gives the family's values their placeholders, and those of anyone else whom the goal names.
    pub(super) fn offer_profile(&mut self, in_goal: &HashSet<usize>) {
        let meant: HashSet<_> = in_goal.iter().flat_map(|&entry| self.entries[entry].owners.clone()).collect();
        for entry in 0..self.entries.len() {
            if self.entries[entry]
                .owners
                .iter()
                .any(|owner| matches!(owner, Owner::Relative(_)) || meant.contains(owner))
            {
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
