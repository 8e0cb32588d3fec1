//! One look at a page, and the way from a landmark to its element there.

use std::collections::HashMap;
use std::sync::Arc;

use super::format::Landmark;
use super::pattern::{Pattern, Values};
use crate::page::{FieldKind, FrameId, Handle, Origin, Raw};
use crate::sanitize::{ElementTarget, Targets};

/// Parts a context's texts, as `injected/element_list.js` joins them.
const BETWEEN_TEXTS: &str = " · ";

#[derive(Clone, Default)]
pub struct Look {
    pub url: Raw,
    /// Empty, like the targets' sent names, where the page has not been sanitized.
    pub sent_url: String,
    pub origin: Origin,
    pub top_frame: FrameId,
    pub targets: Arc<Targets>,
    /// The ids of the tabs in reach.
    pub tabs: Vec<u32>,
    /// By each table's id, its headings and how they were sent.
    pub tables: HashMap<String, Vec<(Raw, String)>>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Misfit {
    Absent,
    Ambiguous,
}

/// A text of the page, and how it was sent.
#[derive(Clone, Copy)]
pub struct Text<'a> {
    pub real: &'a str,
    pub sent: &'a str,
}

impl<'a> Text<'a> {
    pub fn name_of(target: &'a ElementTarget) -> Self {
        Self { real: target.real_name.expose(), sent: &target.sent_name }
    }
}

/// A redesign may turn a link into a button, and it is still the same thing to a person.
fn family(role: &str) -> &str {
    match role {
        "button" | "link" | "menuitem" | "tab" => "button",
        "textbox" | "searchbox" | "spinbutton" | "combobox" => "textbox",
        "checkbox" | "switch" => "checkbox",
        other => other,
    }
}

/// Keeps those that pass, if any does.
fn narrow(candidates: &mut Vec<&ElementTarget>, passes: impl Fn(&ElementTarget) -> bool) {
    if candidates.len() > 1 && candidates.iter().any(|target| passes(target)) {
        candidates.retain(|target| passes(target));
    }
}

impl Look {
    pub fn in_order(&self) -> Vec<&ElementTarget> {
        let mut all: Vec<_> = self.targets.0.values().collect();
        all.sort_by_key(|target| target.place);
        all
    }

    pub fn target(&self, handle: Handle) -> Option<&ElementTarget> {
        self.targets.0.values().find(|target| target.node.handle == handle)
    }

    pub fn id_of(&self, handle: Handle) -> Option<&String> {
        self.targets.0.iter().find(|(_, target)| target.node.handle == handle).map(|(id, _)| id)
    }

    /// The lines that no control owns.
    pub fn texts(&self) -> impl Iterator<Item = &ElementTarget> {
        self.in_order().into_iter().filter(|target| target.node.role == "text")
    }

    pub fn heading_above(&self, target: &ElementTarget) -> Option<Text<'_>> {
        let above = self.targets.0.values().filter(|other| other.place < target.place);
        above.filter(|other| other.node.states.contains(&"heading")).max_by_key(|other| other.place).map(Text::name_of)
    }

    /// The other elements of its table's row.
    pub fn row_of(&self, target: &ElementTarget) -> Vec<&ElementTarget> {
        let Some((row, _)) = target.node.cell else { return Vec::new() };
        // Each table counts its rows from 1.
        let is_near = |other: &ElementTarget| {
            (other.node.rect.centre().1 - target.node.rect.centre().1).abs()
                < 2.0 * other.node.rect.height.max(target.node.rect.height)
        };
        let in_row = |other: &&ElementTarget| other.node.cell.is_some_and(|(own, _)| own == row) && is_near(other);
        self.in_order().into_iter().filter(in_row).filter(|other| other.place != target.place).collect()
    }

    /// What stands with an element, the most telling first. For a line of text, that is its label.
    pub fn neighbours<'a>(&'a self, target: &'a ElementTarget) -> Vec<Text<'a>> {
        let own = target.node.context.expose().split(BETWEEN_TEXTS).filter(|text| !text.is_empty());
        let mut texts: Vec<_> = own.map(|real| Text { real, sent: &target.sent_context }).collect();
        if target.node.role == "text" {
            let heads = |other: &&ElementTarget| {
                other.place < target.place
                    && target.node.cell.is_some_and(|(row, column)| row > 1 && other.node.cell == Some((1, column)))
            };
            let before = self.targets.0.values().find(|other| other.place + 1 == target.place);
            let head = self.targets.0.values().filter(heads).max_by_key(|other| other.place);
            texts.extend(before.into_iter().chain(head).map(Text::name_of));
        }
        texts.extend(self.row_of(target).into_iter().map(Text::name_of));
        texts
    }

    /// Never one of several.
    pub fn find(&self, landmark: &Landmark, origin: &Origin, values: Values) -> Result<&ElementTarget, Misfit> {
        match (&self.candidates(landmark, origin, values)[..], landmark.place) {
            ([], _) => Err(Misfit::Absent),
            (all, Some((place, count))) if all.len() == count => {
                all.get(place.wrapping_sub(1)).copied().ok_or(Misfit::Absent)
            }
            ([only], None) => Ok(only),
            _ => Err(Misfit::Ambiguous),
        }
    }

    pub(super) fn candidates(&self, landmark: &Landmark, origin: &Origin, values: Values) -> Vec<&ElementTarget> {
        let label = Pattern::new(&landmark.label, values);
        let is_named = |name: &str| label.matches(name) || (landmark.role == "text" && label.capture(name).is_some());
        let mut found = self.in_order();
        found.retain(|target| {
            family(target.node.role) == family(&landmark.role)
                && target.node.origin.matches(origin)
                && is_named(target.real_name.expose())
        });
        if let Some(context) = landmark.context.as_ref().map(|context| Pattern::new(context, values)) {
            found.retain(|target| self.neighbours(target).iter().any(|text| context.matches(text.real)));
        }
        narrow(&mut found, |target| !target.node.states.contains(&"covered"));
        narrow(&mut found, |target| target.node.role == landmark.role);
        if let Some(heading) = landmark.heading.as_ref().map(|heading| Pattern::new(heading, values)) {
            narrow(&mut found, |target| self.heading_above(target).is_some_and(|text| heading.matches(text.real)));
        }
        // Links of one name have a context only where they lead to different places.
        let is_plain_link = |target: &&ElementTarget| {
            target.node.role == "link" && target.node.context.is_empty() && target.node.cell.is_none()
        };
        if found.iter().all(is_plain_link) && found.windows(2).all(|pair| pair[0].real_name == pair[1].real_name) {
            found.truncate(1);
        }
        found
    }
}

pub fn kind_of(target: &ElementTarget) -> Option<FieldKind> {
    target.node.field.as_ref().map(|field| field.kind)
}
