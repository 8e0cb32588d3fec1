//! The task's tables and what is computed from them. Their cells stay on the device.

mod collection;
mod dates;
mod exact_sums;
mod export;
mod note;
mod numbers;
mod query;
mod query_result;
#[cfg(test)]
pub mod tests;
mod typed_table;

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

pub use self::collection::Collection;
pub use self::dates::read as read_dates;
pub use self::export::{inert, save, to_bytes};
pub use self::query::{Query, time_for};
pub use self::query_result::{Answer, QueryFault};
pub use self::typed_table::{Cell, Table, Value};
use crate::page::{FrameId, Origin, Raw, RawTable, TablesOfFrame};
use crate::sanitize::{TableShape, UserRules};

/// Past this, the one that was seen longest ago is forgotten, so that a request does not grow with the task.
const MOST_TABLES: usize = 16;

#[derive(Clone, Default)]
pub struct Tables {
    /// The one that was seen last comes last.
    held: Vec<HeldTable>,
    last_number: u32,
    versions: HashMap<FrameId, u64>,
}

#[derive(Clone)]
struct HeldTable {
    number: u32,
    origin: Origin,
    /// Of the page on which it was seen.
    address: Raw,
    /// Its frame and its key there.
    place: Option<(FrameId, u32)>,
    raw: Arc<RawTable>,
    typed: Arc<Table>,
    /// If its rows come from many pages, the hash of each. The one that is shown must not replace them.
    pages: HashSet<u64>,
    /// It is from an attached file, and so cannot be seen again once it is forgotten.
    is_attached: bool,
}

impl HeldTable {
    fn id(&self) -> String {
        format!("t{}", self.number)
    }

    fn fill(&mut self, raw: RawTable) {
        self.typed = Arc::new(Table::of(&raw));
        self.raw = Arc::new(raw);
    }

    fn is_collected(&self) -> bool {
        !self.pages.is_empty()
    }

    fn has_rows_of(&self, raw: &RawTable) -> bool {
        if self.is_collected() { self.pages.contains(&collection::hash_of(raw)) } else { self.raw.rows == raw.rows }
    }
}

impl Tables {
    pub fn versions(&self) -> HashMap<FrameId, u64> {
        self.versions.clone()
    }

    /// A table that changes in place keeps its id, and so does one that another document shows again.
    pub fn update(&mut self, frames: Vec<TablesOfFrame>, address: &Raw) {
        for TablesOfFrame { frame, version, origin, tables } in frames {
            self.versions.insert(frame, version);
            for raw in tables.into_iter().filter(|raw| !raw.headings.is_empty()) {
                let place = Some((frame, raw.key));
                let is_alike = |held: &HeldTable| {
                    !held.is_attached && held.raw.headings == raw.headings && held.origin.as_str() == origin.as_str()
                };
                let in_place = |held: &HeldTable| {
                    held.place == place && is_alike(held) && (!held.is_collected() || held.has_rows_of(&raw))
                };
                let shown_again = |held: &HeldTable| {
                    held.place.is_none_or(|(other, _)| other != frame) && is_alike(held) && held.has_rows_of(&raw)
                };
                let known = self.held.iter().position(in_place).or_else(|| self.held.iter().position(shown_again));
                let mut held = known.map(|at| self.held.remove(at)).unwrap_or_else(|| self.empty_table(&origin));
                if !held.is_collected() && *held.raw != raw {
                    held.fill(raw);
                }
                for replaced in self.held.iter_mut().filter(|other| other.place == place) {
                    replaced.place = None;
                }
                self.held.push(HeldTable { place, address: address.clone(), ..held });
            }
        }
        while self.held.iter().filter(|held| !held.is_attached).count() > MOST_TABLES {
            let seen = || self.held.iter().enumerate().filter(|(_, held)| !held.is_attached);
            let oldest = seen().find(|(_, held)| !held.is_collected()).or_else(|| seen().next());
            self.held.remove(oldest.map_or(0, |(at, _)| at));
        }
    }

    pub fn keep_attached(&mut self, tables: Vec<RawTable>) {
        for raw in tables {
            let mut held = HeldTable { is_attached: true, ..self.empty_table(&Origin::default()) };
            held.fill(raw);
            self.held.push(held);
        }
    }

    fn empty_table(&mut self, origin: &Origin) -> HeldTable {
        self.last_number += 1;
        HeldTable {
            number: self.last_number,
            origin: origin.clone(),
            address: Raw::default(),
            place: None,
            raw: Arc::default(),
            typed: Arc::default(),
            pages: HashSet::new(),
            is_attached: false,
        }
    }

    /// Forgets the tables of sites that the user has closed meanwhile, and describes the others.
    pub fn shapes(&mut self, user_rules: &UserRules) -> Vec<TableShape> {
        self.held.retain(|held| {
            ![held.origin.as_str(), held.address.expose()].iter().any(|at| user_rules.is_closed_site(at))
        });
        let mut held: Vec<_> = self.held.iter().collect();
        held.sort_by_key(|held| held.number);
        let shape = |held: &HeldTable| {
            let mut marks = user_rules.user_marks.iter();
            let may_be_marked = marks.any(|mark| !mark.anchors.is_empty() && mark.scope.holds(held.address.expose()));
            TableShape {
                id: held.id(),
                origin: held.origin.clone(),
                title: held.raw.title.clone(),
                columns: held
                    .raw
                    .headings
                    .iter()
                    .cloned()
                    .zip(held.typed.columns.iter().map(|column| column.kind))
                    .collect(),
                trusts_headings: held.raw.headings_marked_up && !may_be_marked,
                rows: held.typed.rows.len(),
                is_partial: held.raw.is_partial,
            }
        };
        held.into_iter().map(shape).collect()
    }

    pub fn all(&self) -> Vec<(String, Arc<Table>)> {
        self.held.iter().map(|held| (held.id(), held.typed.clone())).collect()
    }

    /// The ids of the tables with such headings, in the document that has shown one last.
    pub fn latest_with(&self, is_wanted: impl Fn(&[Raw]) -> bool) -> Vec<String> {
        let names = |held: &HeldTable| held.typed.columns.iter().map(|column| column.name.clone()).collect::<Vec<_>>();
        let alike: Vec<_> = self.held.iter().filter(|held| is_wanted(&names(held))).collect();
        let frame = |held: &HeldTable| held.place.map(|(frame, _)| frame);
        let is_latest = |held: &&&HeldTable| alike.last().is_some_and(|last| frame(last) == frame(held));
        alike.iter().filter(is_latest).map(|held| held.id()).collect()
    }

    fn position(&self, id: &str) -> Option<usize> {
        self.held.iter().position(|held| held.id().eq_ignore_ascii_case(id.trim()))
    }

    pub fn get(&self, id: &str) -> Option<Arc<Table>> {
        Some(self.held[self.position(id)?].typed.clone())
    }

    /// As it was read, and where.
    pub fn as_read(&self, id: &str) -> Option<(Arc<RawTable>, Origin)> {
        self.position(id).map(|at| (self.held[at].raw.clone(), self.held[at].origin.clone()))
    }

    pub fn keep_collected(&mut self, id: &str, collection: &Collection, reached_the_end: bool) {
        if let Some(at) = self.position(id) {
            self.held[at].fill(collection.finish(reached_the_end));
            self.held[at].pages = collection.pages.clone();
        }
    }
}
