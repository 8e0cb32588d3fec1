//! What the planner is told of each placeholder: its label, its origin, its parts, and what else is the same.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::sync::LazyLock;

use regex::Regex;

use super::echo::TextSpot;
use super::folding::fold;
use super::outgoing_text::{Outgoing, Provenance};
use super::scanned_text::ScannedText;
use super::size_budget;
use super::user_rules::Owner;
use super::value_ref::ValueRef;
use super::vault::{Vault, VaultEntry};
use crate::page::Origin;
use crate::protocol::{Category, LegendEntry};

const IDENTIFYING: [Category; 3] = [Category::Name, Category::Username, Category::Email];
/// A first name may be that of many in a list.
const MOST_ALIKE: usize = 5;
/// An accountant may have one address for all their clients.
const MOST_OWNERS: usize = 20;

/// "Hi" and "Dear" may as well open a message that the user has written.
static GREETING: LazyLock<Regex> = LazyLock::new(|| {
    let opening = r"welcome( back)?|(hello|hi|namaste|नमस्ते|good (morning|afternoon|evening)),|स्वागत है";
    Regex::new(&format!(r"(?i)(^\W*({opening})|(signed|logged) in as|my name is)\W*$")).expect("a valid pattern")
});

/// Whether the text before a value says that it names the user.
pub fn introduces_user(before: &str, category: Category) -> bool {
    IDENTIFYING.contains(&category) && GREETING.is_match(before)
}

pub fn write(vault: &mut Vault, in_goal: &HashSet<usize>) -> (Vec<Outgoing>, BTreeMap<String, LegendEntry<Outgoing>>) {
    let (mut placeholders, mut legend) = (Vec::new(), BTreeMap::new());
    // A label can hold a known value that gets its placeholder only now, so the list may grow on the way.
    let mut next = 0;
    while let Some(&index) = vault.named.get(next) {
        next += 1;
        let entry = &vault.entries[index];
        let Some(name) = entry.name.clone().filter(|_| entry.category.has_placeholder()) else { continue };
        let parts = entry.parts.iter().map(|(part, _)| (*part).into()).collect();
        let owners = entry.owners.clone();
        let (label, is_derived) = (entry.label.clone(), !entry.terms.is_empty());
        let seen_at = entry.sightings.first().filter(|_| !entry.in_file).map(|(_, origin)| origin.clone());
        let in_file = entry.in_file;
        let is_user = entry.is_user;
        let mut name_of = |owner: &Owner| match owner {
            Owner::Relative(relation) => Some(Outgoing::new(Provenance::Ours, relation)),
            Owner::Named(title) => {
                Some(Outgoing::placeholder(&vault.name(ValueRef { entry: *vault.titles.get(title)?, part: None })))
            }
        };
        let owners: Vec<_> = owners.iter().take(MOST_OWNERS).filter_map(&mut name_of).collect();
        let mut redact = |text: &str, spot: TextSpot| {
            let nowhere = Origin::default();
            let marks = vault
                .replacements_where(ScannedText { spot: Some(spot), ..ScannedText::new(text, &[], &nowhere) }, |_| {
                    true
                });
            let written = vault.write(text, 0..text.len(), &marks);
            vault.replace_known(written)
        };
        let label = match is_derived {
            true => Outgoing::new(Provenance::Planner, label.expose()),
            false => redact(label.expose(), TextSpot::Legend),
        };
        let origin = match &seen_at {
            Some(origin) => redact(origin.as_str(), TextSpot::Legend),
            None if !owners.is_empty() => "profile".into(),
            None => if in_file { "file" } else { "null" }.into(),
        };
        let (label, from_goal) = (size_budget::clip(label, size_budget::LONGEST_LABEL), in_goal.contains(&index));
        placeholders.push(Outgoing::placeholder(&name));
        legend.insert(name, LegendEntry { label, origin, parts, from_goal, owners, is_user, same_as: Vec::new() });
    }
    for (name, part) in same_values(vault) {
        legend.entry(name).and_modify(|entry| entry.same_as.push(Outgoing::placeholder(&part)));
    }
    (placeholders, legend)
}

/// Each name or address that is a part of a longer one, with that part.
fn same_values(vault: &Vault) -> Vec<(String, String)> {
    // An echo may be a guess of the planner's.
    let is_listed =
        |entry: &&VaultEntry| !entry.is_echo && matches!(entry.category, Category::Name | Category::Address);
    let entries = || {
        let listed = vault.named.iter().map(|&index| &vault.entries[index]).filter(is_listed);
        listed.filter_map(|entry| Some((entry.name.as_ref()?, entry)))
    };
    let mut parts = HashMap::<_, Vec<_>>::new();
    for (name, entry) in entries() {
        for (part, text) in &entry.parts {
            parts.entry((entry.category, fold(text.expose()))).or_default().push((name, *part));
        }
    }
    let pairs = entries().flat_map(|(name, entry)| {
        let alike = parts.get(&(entry.category, fold(entry.value.expose()))).into_iter().flatten();
        alike
            .filter(move |(whole, _)| *whole != name)
            .take(MOST_ALIKE)
            .map(move |(whole, part)| (name.clone(), format!("{whole}.{part}")))
    });
    pairs.collect()
}
