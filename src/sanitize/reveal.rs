//! The values that the user has let one planner see.

use std::collections::BTreeMap;

use percent_encoding::percent_decode_str;

use super::echo::Echoes;
use super::folding::{Folded, fold};
use super::value_ref::ValueRef;
use super::vault::{RevealedValue, SumTerm, Vault};
use super::{PlaceholderError, PlaceholderUse, placeholder};
use crate::consent::{Approval, ApprovalKind, Consent, NeedsApproval};
use crate::detect::text::find_by_rules;
use crate::language::tr;
use crate::protocol::Category;

/// More than the user would read before saying yes.
const MOST_AT_ONCE: usize = 20;
/// A shorter text stands inside a card number by chance.
const SHORTEST_PIECE: usize = 4;
/// A text of this length counts as spelled out even inside a word.
const UNMISTAKABLE: usize = 8;
/// In letters. A longer reason could push the values out of the user's sight.
const LONGEST_REASON: usize = 300;

/// A planner's request to see values, which waits for the user's answer.
#[derive(Debug)]
pub struct RevealRequest {
    wanted: Vec<RevealedValue>,
    reason: String,
    planner: String,
}

impl RevealRequest {
    pub fn is_empty(&self) -> bool {
        self.wanted.is_empty()
    }
}

impl NeedsApproval for RevealRequest {
    fn approval(&self) -> Approval {
        let row = |RevealedValue { placeholder, label, text, .. }: &RevealedValue| {
            let label = one_line(label.expose());
            (
                if label.is_empty() { placeholder.clone() } else { format!("{label} ({placeholder})") }.into(),
                text.clone(),
            )
        };
        let reason = match one_line(&self.reason) {
            reason if reason.is_empty() => tr!("reveal-no-reason"),
            reason => tr!("reveal-reason", reason),
        };
        Approval {
            kind: ApprovalKind::Reveal,
            reason: reason.into(),
            values: self.wanted.iter().map(row).collect(),
            destination: Some(self.planner.clone()),
            ..Approval::default()
        }
    }
}

/// So that the model's text cannot pose as a further line of the question, or turn the rest of it round.
fn one_line(text: &str) -> String {
    let steers =
        |letter: char| letter.is_control() || matches!(letter, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    let words: Vec<_> = text.split(|letter: char| letter.is_whitespace() || steers(letter)).collect();
    let line = words.into_iter().filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ");
    match line.char_indices().nth(LONGEST_REASON) {
        Some((cut, _)) => format!("{}…", &line[..cut]),
        None => line,
    }
}

fn is_barred(category: Category) -> bool {
    matches!(category, Category::Secret | Category::Card)
}

impl Vault {
    /// What the planner asks to see and has not been shown yet. A refusal rests only on what it knows already.
    pub fn to_reveal(
        &self,
        placeholders: &[String],
        reason: &str,
        planner: &str,
    ) -> Result<RevealRequest, PlaceholderError> {
        if !(1..=MOST_AT_ONCE).contains(&placeholders.len()) {
            return Err(PlaceholderError::RevealCount { most: MOST_AT_ONCE });
        }
        let mut wanted: Vec<RevealedValue> = Vec::new();
        for (place, written) in placeholders.iter().map(|written| written.trim()).enumerate() {
            if written == placeholder::SECRET {
                return Err(PlaceholderError::RevealsSecret);
            }
            let unfit = || PlaceholderError::NotOnePlaceholder { place: place + 1 };
            let token = placeholder::lone_token(written).ok_or_else(unfit)?;
            let value = self.resolve(&token)?;
            if self.sources(value).any(|source| is_barred(self.category(source))) {
                return Err(PlaceholderError::RevealsCard(token.name.into()));
            }
            if self.revealed.iter().chain(&wanted).all(|earlier| earlier.value != value) {
                let placeholder = value.part.map_or(token.name.into(), |part| format!("{}.{part}", token.name));
                let (label, text) = (self.entries[value.entry].label.clone(), self.text_of(value).into());
                wanted.push(RevealedValue { placeholder, label, text, value });
            }
        }
        Ok(RevealRequest { wanted, reason: reason.into(), planner: planner.into() })
    }

    /// Whether a value is, holds or is cut from a secret or a card number. The planner must not be told this.
    pub fn is_barred(&self, reveal: &RevealRequest) -> bool {
        reveal.wanted.iter().any(|revelation| self.gives_away_a_secret(revelation))
    }

    fn gives_away_a_secret(&self, revelation: &RevealedValue) -> bool {
        let barred = || self.entries.iter().filter(|entry| is_barred(entry.category));
        self.sources(revelation.value).any(|source| {
            let (text, bare) = (self.text_of(source), fold(self.text_of(source)));
            let within = |outer: &str, inner: &str| inner.len() >= SHORTEST_PIECE && outer.contains(inner);
            let is_known = || {
                barred().map(|entry| fold(entry.value.expose())).any(|of| within(&of, &bare) || within(&bare, &of))
                    || self.known.find(text).iter().any(|hit| is_barred(self.entries[hit.entry].category))
            };
            // The speed of the refusal would tell the planner that what it typed is a secret.
            is_barred(self.category(source))
                || (!self.entries[source.entry].is_echo && is_known())
                || find_by_rules(text).iter().any(|span| is_barred(span.category))
        })
    }

    pub fn reveal(&mut self, consent: Consent<RevealRequest>) {
        self.revealed.extend(consent.spend().wanted);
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
            self.echoes = Echoes::default();
        }
        had_any
    }

    /// The revealed values that a planner has written out instead of naming them. They too stay with their origin.
    pub fn spelled_out(&self, text: &str) -> Vec<PlaceholderUse> {
        if self.revealed.is_empty() {
            return Vec::new();
        }
        let own = Folded::new(&percent_decode_str(&placeholder::blank_placeholders(text)).decode_utf8_lossy());
        let words = format!(" {} ", own.words());
        let stands_there = |revelation: &&RevealedValue| {
            let value = Folded::new(revelation.text.expose());
            match value.text.len() {
                0 => false,
                UNMISTAKABLE.. => own.text.contains(&value.text),
                _ => words.contains(&format!(" {} ", value.words())),
            }
        };
        let as_use = |revelation: &RevealedValue| {
            let entry = &self.entries[revelation.value.entry];
            PlaceholderUse {
                placeholder: entry.name.clone().unwrap_or_default(),
                value: revelation.text.clone(),
                origins: entry.origins(revelation.value.part),
                from_profile: !entry.owners.is_empty(),
            }
        };
        self.revealed.iter().filter(stands_there).map(as_use).collect()
    }

    /// A value, and those that went into it.
    fn sources(&self, value: ValueRef) -> impl Iterator<Item = ValueRef> {
        let terms = self.entries[value.entry].terms.iter().filter_map(|term| match term {
            SumTerm::Entry(entry) => Some(ValueRef { entry: *entry, part: None }),
            SumTerm::Literal(_) => None,
        });
        std::iter::once(value).chain(terms)
    }
}
