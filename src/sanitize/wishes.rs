//! What the user has said about their own data: their profile, their marks, and the false alarms of this task.

use std::sync::Arc;

use super::spelling::{self, Key};
use super::vault::{Search, Value, Vault};
use crate::page::{Marking, Origin, Raw, RawPage, Scope, is_on_site};
use crate::protocol::Category;

#[derive(Clone, Default)]
pub struct Wishes {
    pub facts: Vec<Fact>,
    pub markings: Arc<[Marking]>,
    /// Hosts that the agent may not look at.
    pub closed_sites: Vec<String>,
    /// Values that the planner may see after all.
    pub spared: Vec<Raw>,
    /// One sentence for each store of wishes that could not be read. The gate asks about them.
    pub unread: Vec<String>,
}

/// A value of the profile. Its owner and its label are sent, so they come from fixed lists.
#[derive(Clone)]
pub struct Fact {
    pub owner: String,
    pub label: &'static str,
    pub category: Category,
    pub value: Raw,
}

impl Wishes {
    pub fn closes(&self, address: &str) -> bool {
        self.closed_sites.iter().any(|site| is_on_site(address, site))
    }
}

impl Vault {
    /// Once known, a value stays hidden for the rest of the task, on whatever page.
    pub fn heed(&mut self, wishes: &Wishes, page: &RawPage) {
        for Fact { owner, label, category, value } in &wishes.facts {
            let index = self.enter(value.expose(), *category, label, Search::Pieces);
            let entry = &mut self.entries[index];
            if entry.owners.is_empty() {
                entry.label = (*label).into();
            }
            if !entry.owners.contains(owner) {
                entry.owners.push(owner.clone());
            }
        }
        for word in wishes.markings.iter().filter(|marking| concerns(marking, page)).flat_map(|marking| &marking.words)
        {
            let index = self.enter(word, Category::Private, "", Search::Pieces);
            self.entries[index].marked = true;
            self.known.add(index, spelling::as_a_word(word));
        }
        self.spared = wishes.spared.iter().map(|value| Key::exact(value.expose())).collect();
    }

    /// Gives every value of the profile its placeholder.
    pub(super) fn offer_profile(&mut self) {
        for entry in 0..self.entries.len() {
            if !self.entries[entry].owners.is_empty() {
                self.name(Value { entry, part: None });
            }
        }
    }

    /// Only a detector's guess can be a false alarm, and a secret never counts as one.
    pub(super) fn can_spare(&self, index: usize) -> bool {
        let entry = &self.entries[index];
        entry.category.has_placeholder() && !entry.marked && entry.owners.is_empty()
    }

    pub(super) fn is_spared(&self, index: usize) -> bool {
        self.spared.iter().any(|key| self.by_key.get(key) == Some(&index)) && self.can_spare(index)
    }
}

/// A page's words also reach a request from a frame, or through the title of another tab.
fn concerns(marking: &Marking, page: &RawPage) -> bool {
    let shows = |origin: &Origin| match &marking.scope {
        Scope::Page(address) => origin.as_str().ends_with(address.split('/').next().unwrap_or_default()),
        scope => scope.holds(origin.as_str()),
    };
    let frames = page.lines.iter().map(|line| &line.origin).filter(|origin| !origin.matches(&page.origin));
    let tabs = page.tabs.iter().filter(|tab| !tab.active).map(|tab| &tab.origin);
    marking.scope.holds(page.url.expose()) || frames.chain(tabs).any(shows)
}
