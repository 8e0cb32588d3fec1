//! The placeholder map: one entry for each value, however it is spelled.

use std::collections::{HashMap, HashSet};
use std::ops::Range;
use std::sync::Arc;

use chrono::NaiveDate;

use super::echo::Echoes;
use super::folding::fold;
use super::matcher::{Hit, KnownValues, SHORTEST};
use super::spelling_variants::{self, CanonicalForm};
use super::value_parts::{self, name_words, split_phone};
use super::value_ref::ValueRef;
use super::{date, placeholder};
use crate::page::{Origin, Raw};
use crate::protocol::Category;

#[derive(Clone, Default)]
pub struct Vault {
    pub(super) entries: Vec<VaultEntry>,
    /// The entries that have a placeholder, in order of first appearance.
    pub(super) named: Vec<usize>,
    pub(super) echoes: Echoes,
    /// Shared by a vault's copies, and by the pages that they have written.
    pub(super) identity: Arc<()>,
    pub(super) known: KnownValues,
    /// What the user has let the present planner see.
    pub(super) revealed: Vec<RevealedValue>,
    /// The spellings of false alarms, each with its origin if it holds for one alone.
    pub(super) unhidden: Vec<(CanonicalForm, Option<Origin>)>,
    pub(super) by_key: HashMap<CanonicalForm, usize>,
    /// For each person of the profile who is no relative, the entry of what the user calls them.
    pub(super) titles: HashMap<String, usize>,
    /// The profile's values that are not looked for, by owner, label and text.
    pub(super) undistinctive: HashSet<(String, String, Raw)>,
    /// For each category, its entries in the order of their placeholders' numbers.
    numbered: HashMap<Category, Vec<usize>>,
    /// The words of longer names.
    by_word: HashMap<String, ValueRef>,
}

#[derive(Clone)]
pub(super) struct VaultEntry {
    pub category: Category,
    pub value: Raw,
    pub date: Option<NaiveDate>,
    pub parts: Box<[(&'static str, Raw)]>,
    pub label: Raw,
    /// Given when it is first sent, so that the planner is offered nothing that it has not been shown.
    pub name: Option<String>,
    /// Where it, or one part of it, was seen.
    pub sightings: Vec<(Option<&'static str>, Origin)>,
    /// For a sum or difference, the values that went into it.
    pub terms: Box<[SumTerm]>,
    /// Whose it is, for a value of the profile.
    pub owners: Vec<super::Owner>,
    /// The agent has put it into a field.
    pub is_written: bool,
    /// The user has marked these words as private.
    pub marked: bool,
    /// It stands in a file that the user has attached.
    pub in_file: bool,
    /// It may be the planner's own text, as a page has repeated it.
    pub is_echo: bool,
    /// A site has greeted the user by it, or the user has given it as their own.
    pub is_user: bool,
    search: MatchDepth,
}

#[derive(Clone, PartialEq)]
pub(super) enum SumTerm {
    Entry(usize),
    Literal(CanonicalForm),
}

/// One value as the user is shown it, which is how the planner gets it.
#[derive(Clone, Debug)]
pub(super) struct RevealedValue {
    /// With its part: `NAME_1.first`.
    pub(super) placeholder: String,
    pub(super) label: Raw,
    pub(super) text: Raw,
    pub(super) value: ValueRef,
}

/// How much of a value is looked for in other text.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum MatchDepth {
    /// It is private only where it stands, as the month chosen in a select is.
    Nothing,
    Whole,
    Pieces,
}

impl VaultEntry {
    pub fn new(value: &str, category: Category, label: &str) -> Self {
        let date = (category == Category::Dob).then(|| date::parse(value, label)).flatten();
        let parts =
            value_parts::of(value, category, date).into_iter().map(|(part, text)| (part, text.into())).collect();
        Self {
            category,
            value: value.into(),
            date,
            parts,
            label: Default::default(),
            name: Default::default(),
            sightings: Default::default(),
            terms: Default::default(),
            owners: Default::default(),
            marked: Default::default(),
            is_written: false,
            in_file: false,
            is_echo: false,
            is_user: false,
            search: MatchDepth::Nothing,
        }
    }

    pub fn part(&self, name: &str) -> Option<(&'static str, &str)> {
        self.parts.iter().find(|(part, _)| *part == name).map(|(part, text)| (*part, text.expose()))
    }

    /// An origin that has shown one part has no claim to the rest. None has a claim to the profile or to a file,
    /// or a page could show a list of guesses and be told the right one.
    pub fn origins(&self, part: Option<&str>) -> Vec<Origin> {
        if !self.owners.is_empty() || self.in_file {
            return Vec::new();
        }
        let allowed = self.sightings.iter().filter(|(seen, _)| seen.is_none() || *seen == part);
        allowed.map(|(_, origin)| origin.clone()).collect()
    }
}

impl Vault {
    /// Gives a value that was typed or seen at `origin` its placeholder, if its category has them.
    pub fn learn(&mut self, value: &Raw, category: Category, label: &str, origin: &Origin) -> Option<String> {
        let value = ValueRef { entry: self.intern(value.expose(), category, label, MatchDepth::Pieces), part: None };
        self.record_origin(value, origin);
        self.label(value, label);
        self.category(value).has_placeholder().then(|| self.name(value))
    }

    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    /// The categories of the known values that a finished text still holds.
    pub fn residue(&self, written: &str) -> Vec<Category> {
        self.find_between_placeholders(written).iter().map(|hit| self.entries[hit.entry].category).collect()
    }

    /// Like `enter`, but one word of a known name is that name's part.
    pub(super) fn recognise(&mut self, text: &str, category: Category, label: &str, search: MatchDepth) -> ValueRef {
        let lone = category == Category::Name
            && name_words(text).len() == 1
            && !self.by_key.contains_key(&CanonicalForm::exact(text));
        let part = lone.then(|| self.by_word.get(&fold(text)).copied()).flatten();
        part.unwrap_or_else(|| ValueRef { entry: self.intern(text, category, label, search), part: None })
    }

    /// The entry of a value, which is made if there is none.
    pub(super) fn intern(&mut self, text: &str, category: Category, label: &str, search: MatchDepth) -> usize {
        let exact = CanonicalForm::exact(text);
        let index = self.by_key.get(&exact).copied().unwrap_or_else(|| self.intern_spelling(text, category, label));
        let entry = &mut self.entries[index];
        let turns_secret = category == Category::Secret && entry.category != category && text.len() >= SHORTEST;
        let is_vague = entry.category == Category::Private || entry.category.is_neutral();
        let says_more = is_vague && category != entry.category && !category.is_neutral();
        if turns_secret || (says_more && entry.name.is_none()) {
            let VaultEntry { name, sightings, owners, marked, in_file, .. } = entry.clone();
            *entry = VaultEntry { name, sightings, owners, marked, in_file, ..VaultEntry::new(text, category, label) };
            self.by_key.extend(CanonicalForm::of(text, category, entry.date).map(|key| (key, index)));
        }
        if self.by_key.insert(exact, index).is_none() && search > MatchDepth::Nothing {
            let entry = &self.entries[index];
            spelling_variants::whole(text, entry.category, entry.date)
                .into_iter()
                .for_each(|needle| self.known.add(index, needle));
        }
        self.look_for(index, search);
        index
    }

    fn intern_spelling(&mut self, text: &str, category: Category, label: &str) -> usize {
        let entry = VaultEntry::new(text, category, label);
        let key = CanonicalForm::of(text, category, entry.date);
        // Text of no stated kind may be a known value, typed in another way.
        let kinds = [Category::Name, Category::Email, Category::Id, Category::Phone];
        let guesses = kinds.into_iter().filter(|&kind| {
            let fits = kind != Category::Phone || !text.contains(char::is_alphabetic);
            matches!(category, Category::Private | Category::Secret) && text.len() >= 6 && fits
        });
        let mut keys = key.clone().into_iter().chain(guesses.filter_map(|kind| CanonicalForm::of(text, kind, None)));
        let same = keys.find_map(|key| self.by_key.get(&key).copied());
        same.filter(|&same| !in_other_countries(&entry, &self.entries[same])).unwrap_or_else(|| {
            self.entries.push(entry);
            let index = self.entries.len() - 1;
            if let Some(key) = key {
                self.by_key.entry(key).or_insert(index);
            }
            index
        })
    }

    /// Makes another spelling of a value the one that is restored, and forgets its label. The profile's stays.
    pub(super) fn respell(&mut self, index: usize, text: &str, label: &str) {
        let entry = &mut self.entries[index];
        if !entry.owners.is_empty() {
            return;
        }
        entry.label = Raw::default();
        let respelled = VaultEntry::new(text, entry.category, label);
        if entry.parts.iter().all(|(part, _)| respelled.part(part).is_some()) {
            (entry.value, entry.parts) = (respelled.value, respelled.parts);
        }
    }

    pub(super) fn look_for(&mut self, index: usize, search: MatchDepth) {
        let entry = &mut self.entries[index];
        if search <= entry.search {
            return;
        }
        entry.search = search;
        let mut needles = spelling_variants::whole(entry.value.expose(), entry.category, entry.date);
        if search == MatchDepth::Pieces {
            let parts = entry.parts.iter().map(|(part, text)| (*part, text.expose().to_owned())).collect();
            needles.extend(spelling_variants::pieces(entry.value.expose(), entry.category, &parts));
            needles.extend(spelling_variants::reversed(entry.value.expose(), entry.category));
        }
        needles.into_iter().for_each(|needle| self.known.add(index, needle));
        for (part, word) in entry.parts.iter().filter(|_| entry.category == Category::Name) {
            self.by_word.entry(fold(word.expose())).or_insert(ValueRef { entry: index, part: Some(part) });
        }
    }

    pub(super) fn record_origin(&mut self, value: ValueRef, origin: &Origin) {
        let entry = &mut self.entries[value.entry];
        let noted = entry.sightings.iter().any(|(part, seen)| *part == value.part && seen.matches(origin));
        if !noted && !origin.is_opaque() && entry.terms.is_empty() {
            entry.sightings.push((value.part, origin.clone()));
        }
    }

    /// The first label that a whole value stands by is kept.
    pub(super) fn label(&mut self, value: ValueRef, label: &str) {
        let entry = &mut self.entries[value.entry];
        if entry.label.is_empty() && value.part.is_none() {
            entry.label = label.trim_matches([' ', ':', '*']).into();
        }
    }

    pub(super) fn category(&self, value: ValueRef) -> Category {
        self.entries[value.entry].category
    }

    /// What is sent in a value's place.
    pub(super) fn name(&mut self, value: ValueRef) -> String {
        let entry = &mut self.entries[value.entry];
        if !entry.category.has_placeholder() {
            return placeholder::SECRET.into();
        }
        let name = entry.name.get_or_insert_with(|| {
            let numbered = self.numbered.entry(entry.category).or_default();
            numbered.push(value.entry);
            self.named.push(value.entry);
            format!("{}_{}", entry.category, numbered.len())
        });
        value.part.map_or_else(|| name.clone(), |part| format!("{name}.{part}"))
    }

    pub(super) fn named(&self, name: &str) -> Option<usize> {
        let (category, number) = name.split_once('_')?;
        let entry = *self.numbered.get(&category.parse().ok()?)?.get(number.parse::<usize>().ok()?.checked_sub(1)?)?;
        (self.entries[entry].name.as_deref() == Some(name)).then_some(entry)
    }

    /// Searches a text that already holds placeholders, which are not themselves searched.
    pub(super) fn find_between_placeholders(&self, written: &str) -> Vec<Hit> {
        let placeholders = placeholder::tokens(written).filter(|token| self.named(token.name).is_some());
        let secrets = written.match_indices(placeholder::SECRET).map(|(start, text)| start..start + text.len());
        let mut skipped: Vec<Range<usize>> = placeholders.map(|token| token.range).chain(secrets).collect();
        skipped.sort_by_key(|range| range.start);
        skipped.push(written.len()..written.len());

        let (mut hits, mut start) = (Vec::new(), 0);
        for range in skipped {
            let found =
                self.known.find(&written[start..range.start]).into_iter().filter(|hit| !self.is_unhidden(hit.entry));
            hits.extend(found.map(|hit| Hit { range: start + hit.range.start..start + hit.range.end, ..hit }));
            start = range.end;
        }
        hits
    }
}

/// Two phone numbers can differ in nothing but their country codes.
fn in_other_countries(a: &VaultEntry, b: &VaultEntry) -> bool {
    let code = |entry: &VaultEntry| (entry.category == Category::Phone).then(|| split_phone(entry.value.expose()).0);
    matches!((code(a), code(b)), (Some(a), Some(b)) if a != b && !a.is_empty() && !b.is_empty())
}
