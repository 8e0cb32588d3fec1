//! The values that the user has let one planner see.

use std::collections::BTreeMap;

use percent_encoding::percent_decode_str;

use super::squeeze::{Squeezed, squeeze};
use super::vault::{Term, Value, Vault};
use super::{Unusable, Use, syntax};
use crate::detect::text::find_by_rules;
use crate::page::Raw;
use crate::protocol::Category;

/// More than the user would read before saying yes.
const MOST_AT_ONCE: usize = 20;
/// A shorter text stands inside a card number by chance.
const SHORTEST_PIECE: usize = 4;
/// A text of this length counts as spelled out even inside a word.
const UNMISTAKABLE: usize = 8;

/// One value as the user is shown it, which is how the planner gets it.
#[derive(Clone, Debug)]
pub struct Revelation {
    /// With its part: `NAME_1.first`.
    pub placeholder: String,
    pub label: Raw,
    pub text: Raw,
    value: Value,
}

fn is_barred(category: Category) -> bool {
    matches!(category, Category::Secret | Category::Card)
}

impl Vault {
    /// What the planner asks to see and has not been shown yet. A refusal rests only on what it knows already.
    pub fn to_reveal(&self, placeholders: &[String]) -> Result<Vec<Revelation>, Unusable> {
        if !(1..=MOST_AT_ONCE).contains(&placeholders.len()) {
            return Err(Unusable(format!("reveal takes 1 to {MOST_AT_ONCE} placeholders")));
        }
        let mut wanted: Vec<Revelation> = Vec::new();
        for (place, written) in placeholders.iter().map(|written| written.trim()).enumerate() {
            if written == syntax::SECRET {
                return Err(Unusable("a secret is never revealed".into()));
            }
            let token = syntax::tokens(written).find(|token| token.range.len() == written.len());
            let token = token.ok_or_else(|| Unusable(format!("item {} is not a single placeholder", place + 1)))?;
            let value = self.resolve(&token)?;
            if self.sources(value).any(|source| is_barred(self.category(source))) {
                let name = token.name;
                return Err(Unusable(format!("{name} is a card number or is made from one, and is never revealed")));
            }
            if self.revealed.iter().chain(&wanted).all(|earlier| earlier.value != value) {
                let placeholder = value.part.map_or(token.name.into(), |part| format!("{}.{part}", token.name));
                let (label, text) = (self.entries[value.entry].label.clone(), self.text_of(value).into());
                wanted.push(Revelation { placeholder, label, text, value });
            }
        }
        Ok(wanted)
    }

    /// Whether it is, holds or is cut from a secret or a card number. The planner must not be told this.
    pub fn gives_away_a_secret(&self, revelation: &Revelation) -> bool {
        let barred = || self.entries.iter().filter(|entry| is_barred(entry.category));
        self.sources(revelation.value).any(|source| {
            let (text, bare) = (self.text_of(source), squeeze(self.text_of(source)));
            let within = |outer: &str, inner: &str| inner.len() >= SHORTEST_PIECE && outer.contains(inner);
            is_barred(self.category(source))
                || barred()
                    .map(|entry| squeeze(entry.value.expose()))
                    .any(|of| within(&of, &bare) || within(&bare, &of))
                || self.known.find(text).iter().any(|hit| is_barred(self.entries[hit.entry].category))
                || find_by_rules(text).iter().any(|span| is_barred(span.category))
        })
    }

    /// The user has said yes.
    pub fn reveal(&mut self, revelations: Vec<Revelation>) {
        self.revealed.extend(revelations);
    }

    /// By placeholder. A value that has since turned out to be a secret is not sent again.
    pub fn revealed(&self) -> BTreeMap<String, String> {
        let still_fit = self.revealed.iter().filter(|revelation| !self.gives_away_a_secret(revelation));
        still_fit.map(|revelation| (revelation.placeholder.clone(), revelation.text.expose().into())).collect()
    }

    /// Another planner takes over. Returns whether the last one was shown a value, which its words may then hold.
    pub fn conceal(&mut self) -> bool {
        let had_any = !std::mem::take(&mut self.revealed).is_empty();
        if had_any {
            self.authored.clear();
            self.edited.clear();
        }
        had_any
    }

    /// The revealed values that a planner has written out instead of naming them. They too stay with their origin.
    pub fn spelled_out(&self, text: &str) -> Vec<Use> {
        if self.revealed.is_empty() {
            return Vec::new();
        }
        let own = Squeezed::new(&percent_decode_str(&syntax::blank_placeholders(text)).decode_utf8_lossy());
        let words = format!(" {} ", own.words());
        let stands_there = |revelation: &&Revelation| {
            let value = Squeezed::new(revelation.text.expose());
            match value.text.len() {
                0 => false,
                UNMISTAKABLE.. => own.text.contains(&value.text),
                _ => words.contains(&format!(" {} ", value.words())),
            }
        };
        let as_use = |revelation: &Revelation| {
            let entry = &self.entries[revelation.value.entry];
            Use {
                placeholder: entry.name.clone().unwrap_or_default(),
                value: revelation.text.clone(),
                origins: entry.origins(revelation.value.part),
                from_profile: !entry.owners.is_empty(),
            }
        };
        self.revealed.iter().filter(stands_there).map(as_use).collect()
    }

    /// A value, and those that went into it.
    fn sources(&self, value: Value) -> impl Iterator<Item = Value> {
        let terms = self.entries[value.entry].terms.iter().filter_map(|term| match term {
            Term::Entry(entry) => Some(Value { entry: *entry, part: None }),
            Term::Literal(_) => None,
        });
        std::iter::once(value).chain(terms)
    }
}
