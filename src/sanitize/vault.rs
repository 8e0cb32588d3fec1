//! The placeholder map: one entry for each value, however it is spelled.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::Arc;

use chrono::NaiveDate;

use super::echo::Echoes;
use super::folding::squeeze;
use super::matcher::{Hit, Known, SHORTEST};
use super::reveal::Revelation;
use super::spelling_variants::{self, Key};
use super::value_parts::{self, name_words, split_phone};
use super::{date, placeholder};
use crate::page::{Origin, Raw};
use crate::protocol::Category;

#[derive(Clone, Default)]
pub struct Vault {
    pub(super) entries: Vec<Entry>,
    /// The entries that have a placeholder, in order of first appearance.
    pub(super) named: Vec<usize>,
    pub(super) echoes: Echoes,
    /// Shared by a vault's copies, and by the pages that they have written.
    pub(super) identity: Arc<()>,
    pub(super) known: Known,
    /// What the user has let the present planner see.
    pub(super) revealed: Vec<Revelation>,
    /// The spellings of false alarms, each with its origin if it holds for one alone.
    pub(super) spared: Vec<(Key, Option<Origin>)>,
    pub(super) by_key: HashMap<Key, usize>,
    by_name: HashMap<String, usize>,
    /// The words of longer names.
    by_word: HashMap<String, Value>,
    counts: HashMap<Category, usize>,
}

#[derive(Clone)]
pub(super) struct Entry {
    pub category: Category,
    pub value: Raw,
    pub date: Option<NaiveDate>,
    pub parts: Vec<(&'static str, Raw)>,
    pub label: Raw,
    /// Given when it is first sent, so that the planner is offered nothing that it has not been shown.
    pub name: Option<String>,
    /// Where it, or one part of it, was seen.
    pub sightings: Vec<(Option<&'static str>, Origin)>,
    /// For a sum or difference, the values that went into it.
    pub terms: Vec<Term>,
    /// Whose it is, for a value of the profile.
    pub owners: Vec<String>,
    /// The user has marked these words as private.
    pub marked: bool,
    /// It may be the planner's own text, as a page has repeated it.
    pub is_echo: bool,
    search: Search,
}

#[derive(Clone, PartialEq)]
pub(super) enum Term {
    Entry(usize),
    Literal(Key),
}

/// An entry, or one part of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Value {
    pub entry: usize,
    pub part: Option<&'static str>,
}

/// How much of a value is looked for in other text.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Search {
    /// It is private only where it stands, as the month chosen in a select is.
    Nothing,
    Whole,
    Pieces,
}

impl Entry {
    pub fn new(value: &str, category: Category, label: &str) -> Self {
        let date = (category == Category::Dob).then(|| date::parse(value, label)).flatten();
        let parts =
            value_parts::of(value, category, date).into_iter().map(|(part, text)| (part, text.into())).collect();
        let (label, name, sightings, terms, owners, marked) = Default::default();
        let (value, search) = (value.into(), Search::Nothing);
        Self { category, value, date, parts, label, name, sightings, terms, owners, marked, is_echo: false, search }
    }

    pub fn part(&self, name: &str) -> Option<(&'static str, &str)> {
        self.parts.iter().find(|(part, _)| *part == name).map(|(part, text)| (*part, text.expose()))
    }

    /// An origin that has shown one part has no claim to the rest. None has a claim to the profile, or a page could
    /// show a list of guesses and be told the right one.
    pub fn origins(&self, part: Option<&str>) -> Vec<Origin> {
        if !self.owners.is_empty() {
            return Vec::new();
        }
        let allowed = self.sightings.iter().filter(|(seen, _)| seen.is_none() || *seen == part);
        allowed.map(|(_, origin)| origin.clone()).collect()
    }
}

impl Vault {
    /// Gives a value that was typed or seen at `origin` its placeholder, if its category has them.
    pub fn learn(&mut self, value: &Raw, category: Category, label: &str, origin: &Origin) -> Option<String> {
        let value = Value { entry: self.enter(value.expose(), category, label, Search::Pieces), part: None };
        self.saw(value, origin);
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
    pub(super) fn recognise(&mut self, text: &str, category: Category, label: &str, search: Search) -> Value {
        let lone =
            category == Category::Name && name_words(text).len() == 1 && !self.by_key.contains_key(&Key::exact(text));
        let part = lone.then(|| self.by_word.get(&squeeze(text)).copied()).flatten();
        part.unwrap_or_else(|| Value { entry: self.enter(text, category, label, search), part: None })
    }

    /// The entry of a value, which is made if there is none.
    pub(super) fn enter(&mut self, text: &str, category: Category, label: &str, search: Search) -> usize {
        let exact = Key::exact(text);
        let index = self.by_key.get(&exact).copied().unwrap_or_else(|| self.enter_spelling(text, category, label));
        let entry = &mut self.entries[index];
        let turns_secret = category == Category::Secret && entry.category != category && text.len() >= SHORTEST;
        let is_vague = entry.category == Category::Private || entry.category.is_neutral();
        let says_more = is_vague && category != entry.category && !category.is_neutral();
        if turns_secret || (says_more && entry.name.is_none()) {
            let Entry { name, sightings, owners, marked, .. } = entry.clone();
            *entry = Entry { name, sightings, owners, marked, ..Entry::new(text, category, label) };
            self.by_key.extend(Key::of(text, category, entry.date).map(|key| (key, index)));
        }
        if self.by_key.insert(exact, index).is_none() && search > Search::Nothing {
            let entry = &self.entries[index];
            spelling_variants::whole(text, entry.category, entry.date)
                .into_iter()
                .for_each(|needle| self.known.add(index, needle));
        }
        self.look_for(index, search);
        index
    }

    fn enter_spelling(&mut self, text: &str, category: Category, label: &str) -> usize {
        let entry = Entry::new(text, category, label);
        let key = Key::of(text, category, entry.date);
        // Text of no stated kind may be a known value, typed in another way.
        let kinds = [Category::Name, Category::Email, Category::Id, Category::Phone];
        let guesses = kinds.into_iter().filter(|&kind| {
            let fits = kind != Category::Phone || !text.contains(char::is_alphabetic);
            matches!(category, Category::Private | Category::Secret) && text.len() >= 6 && fits
        });
        let mut keys = key.clone().into_iter().chain(guesses.filter_map(|kind| Key::of(text, kind, None)));
        let same = keys.find_map(|key| self.by_key.get(&key).copied());
        same.filter(|&same| !in_other_countries(&entry, &self.entries[same])).unwrap_or_else(|| {
            self.entries.push(entry);
            let index = self.entries.len() - 1;
            key.into_iter().for_each(|key| _ = self.by_key.entry(key).or_insert(index));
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
        let respelled = Entry::new(text, entry.category, label);
        if entry.parts.iter().all(|(part, _)| respelled.part(part).is_some()) {
            (entry.value, entry.parts) = (respelled.value, respelled.parts);
        }
    }

    pub(super) fn look_for(&mut self, index: usize, search: Search) {
        let entry = &mut self.entries[index];
        if search <= entry.search {
            return;
        }
        entry.search = search;
        let mut needles = spelling_variants::whole(entry.value.expose(), entry.category, entry.date);
        if search == Search::Pieces {
            let parts = entry.parts.iter().map(|(part, text)| (*part, text.expose().to_owned())).collect();
            needles.extend(spelling_variants::pieces(entry.value.expose(), entry.category, &parts));
            needles.extend(spelling_variants::reversed(entry.value.expose(), entry.category));
        }
        needles.into_iter().for_each(|needle| self.known.add(index, needle));
        for (part, word) in entry.parts.iter().filter(|_| entry.category == Category::Name) {
            self.by_word.entry(squeeze(word.expose())).or_insert(Value { entry: index, part: Some(part) });
        }
    }

    pub(super) fn saw(&mut self, value: Value, origin: &Origin) {
        let entry = &mut self.entries[value.entry];
        let noted = entry.sightings.iter().any(|(part, seen)| *part == value.part && seen.matches(origin));
        if !noted && !origin.is_opaque() && entry.terms.is_empty() {
            entry.sightings.push((value.part, origin.clone()));
        }
    }

    /// The first label that a whole value stands by is kept.
    pub(super) fn label(&mut self, value: Value, label: &str) {
        let entry = &mut self.entries[value.entry];
        if entry.label.is_empty() && value.part.is_none() {
            entry.label = label.trim_matches([' ', ':', '*']).into();
        }
    }

    pub(super) fn category(&self, value: Value) -> Category {
        self.entries[value.entry].category
    }

    /// What is sent in a value's place.
    pub(super) fn name(&mut self, value: Value) -> String {
        let entry = &mut self.entries[value.entry];
        if !entry.category.has_placeholder() {
            return placeholder::SECRET.into();
        }
        let name = entry.name.get_or_insert_with(|| {
            let count = self.counts.entry(entry.category).or_default();
            *count += 1;
            let name = format!("{}_{count}", entry.category);
            self.by_name.insert(name.clone(), value.entry);
            self.named.push(value.entry);
            name
        });
        value.part.map_or_else(|| name.clone(), |part| format!("{name}.{part}"))
    }

    pub(super) fn named(&self, name: &str) -> Option<usize> {
        self.by_name.get(name).copied()
    }

    /// Searches a text that already holds placeholders, which are not themselves searched.
    pub(super) fn find_between_placeholders(&self, written: &str) -> Vec<Hit> {
        let placeholders = placeholder::tokens(written).filter(|token| self.by_name.contains_key(token.name));
        let secrets = written.match_indices(placeholder::SECRET).map(|(start, text)| start..start + text.len());
        let mut skipped: Vec<Range<usize>> = placeholders.map(|token| token.range).chain(secrets).collect();
        skipped.sort_by_key(|range| range.start);
        skipped.push(written.len()..written.len());

        let (mut hits, mut start) = (Vec::new(), 0);
        for range in skipped {
            let found =
                self.known.find(&written[start..range.start]).into_iter().filter(|hit| !self.is_spared(hit.entry));
            hits.extend(found.map(|hit| Hit { range: start + hit.range.start..start + hit.range.end, ..hit }));
            start = range.end;
        }
        hits
    }
}

/// Two phone numbers can differ in nothing but their country codes.
fn in_other_countries(a: &Entry, b: &Entry) -> bool {
    let code = |entry: &Entry| (entry.category == Category::Phone).then(|| split_phone(entry.value.expose()).0);
    matches!((code(a), code(b)), (Some(a), Some(b)) if a != b && !a.is_empty() && !b.is_empty())
}
