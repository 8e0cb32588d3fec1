//! Values that the user gives outright, and what a routine needs to know of a task's values.

use chrono::NaiveDate;

use super::spelling_variants::CanonicalForm;
use super::value_parts::{self, letter_case};
use super::value_ref::ValueRef;
use super::vault::{MatchDepth, Vault, VaultEntry};
use super::{Sanitizer, date};
use crate::page::{Origin, Raw};
use crate::protocol::Category;

/// A value of a routine's row, or a correction.
pub struct GivenValue<'a> {
    pub text: &'a Raw,
    pub category: Category,
    pub date: Option<NaiveDate>,
    pub label: &'a str,
    /// Not so for a choice: to hide one option of a list would tell which it is.
    pub is_distinctive: bool,
}

/// Where a placeholder's value is from.
pub struct ValueFacts {
    pub category: Category,
    pub is_from_goal: bool,
    /// Whose it is, and its field.
    pub in_profile: Option<(String, String)>,
}

pub fn has_part(value: &str, category: Category, day: Option<NaiveDate>, part: &str) -> bool {
    let day = day.or_else(|| date::parse(value, "").filter(|_| category == Category::Dob));
    letter_case(part).is_some() || value_parts::of(value, category, day).iter().any(|(name, _)| *name == part)
}

impl Vault {
    /// It gets a placeholder of its own, so that it comes back as it was spelled even if it is like another value.
    pub fn add_given(&mut self, given: GivenValue, origin: &Origin) -> String {
        let value = ValueRef { entry: self.add_apart(&given), part: None };
        self.record_origin(value, origin);
        self.name(value)
    }

    pub(super) fn add_apart(&mut self, given: &GivenValue) -> usize {
        let (text, index) = (given.text.expose(), self.entries.len());
        let mut entry = VaultEntry::new(text, given.category, given.label);
        if given.date.is_some() {
            let parts = value_parts::of(text, given.category, given.date).into_iter();
            (entry.date, entry.parts) = (given.date, parts.map(|(part, text)| (part, text.into())).collect());
        }
        entry.label = given.label.into();
        let keys = [CanonicalForm::exact(text)].into_iter().chain(CanonicalForm::of(text, given.category, entry.date));
        self.entries.push(entry);
        if given.is_distinctive {
            for key in keys {
                self.by_key.entry(key).or_insert(index);
            }
            self.look_for(index, MatchDepth::Pieces);
        }
        index
    }

    /// Whose value this is, and in which field.
    pub fn place_in_profile(&self, value: &str) -> Option<(String, String)> {
        self.profile_place_of(*self.by_key.get(&CanonicalForm::exact(value))?)
    }

    /// Of a family's address, the owner is the one whose values the task has met most.
    fn profile_place_of(&self, index: usize) -> Option<(String, String)> {
        let entry = &self.entries[index];
        let met = |owner: &&super::Owner| {
            self.entries.iter().filter(|other| other.owners == [(*owner).clone()] && other.is_written).count()
        };
        Some((entry.owners.iter().rev().max_by_key(met)?.key().into(), entry.label.expose().into()))
    }

    pub fn note_written(&mut self, text: &str) {
        for name in super::placeholders_in(text) {
            self.named(name).inspect(|index| self.entries[*index].is_written = true);
        }
    }

    /// The other values of the person whose values these are: each one's placeholder, label and text.
    pub fn rest_of_profile(&self, placeholders: &[&str]) -> Vec<(String, Raw, Raw)> {
        let used = placeholders.iter().filter_map(|name| Some(&self.entries[self.named(name)?]));
        let owners = used.filter(|entry| !entry.owners.is_empty()).map(|entry| &entry.owners);
        let Some([owner]) = owners.min_by_key(|owners| owners.len()).map(Vec::as_slice) else { return Vec::new() };
        let theirs = self.entries.iter().filter(|entry| entry.owners.contains(owner) && !entry.label.is_empty());
        let others = theirs.filter_map(|entry| Some((entry.name.clone()?, entry.label.clone(), entry.value.clone())));
        others.filter(|(name, ..)| !placeholders.contains(&name.as_str())).collect()
    }
}

impl Sanitizer {
    pub fn facts_of(&self, placeholder: &str) -> Option<ValueFacts> {
        let index = self.vault.named(placeholder)?;
        Some(ValueFacts {
            category: self.vault.entries[index].category,
            is_from_goal: self.goals.entries().any(|entry| entry == index),
            in_profile: self.vault.profile_place_of(index),
        })
    }

    pub fn goals_as_sent(&self) -> impl Iterator<Item = &str> {
        self.goals.texts()
    }

    /// In the order of their first appearance.
    pub fn goals_placeholders(&self) -> Vec<String> {
        let in_goal = self.vault.named.iter().filter(|index| self.goals.entries().any(|entry| entry == **index));
        in_goal.filter_map(|index| self.vault.entries[*index].name.clone()).collect()
    }
}
