//! Findings that the rest of a personal page shows to be wrong, or of unsure kind.

use super::lists::List;
use super::{CONFIDENCE, Reader, calendar, holds};
use crate::detect::Span;
use crate::detect::place::Part;
use crate::detect::text::words::{Term, Terms};
use crate::protocol::{Category, Rule};

/// Below this, the tagger only suspects a word.
const LIKELY: f32 = 0.45;
/// What it takes to hide a term of health in the site's own wording.
const SURE: f32 = 0.8;

/// A word that is hidden on suspicion alone is not said to be a name or a condition.
pub fn name_no_kind_in_doubt(span: &mut Span) {
    if span.rule == Rule::Tagger && span.confidence < LIKELY {
        (span.category, span.confidence) = (Category::Text, CONFIDENCE);
    }
}

impl Reader<'_> {
    /// Whether a finding is better left to the `numbers` or `terms` that cover it, or is the site's wording.
    pub fn is_explained(&self, span: &Span, numbers: &[Span], terms: &[Span]) -> bool {
        let is_among = |others: &[Span]| others.iter().any(|other| holds(other, span));
        // The tagger's findings are looked for everywhere, while a term stays in a menu.
        let is_term = span.rule == Rule::Tagger && is_among(terms);
        is_term || (self.guesses_a_kind(span) && is_among(numbers)) || self.is_harmless(span)
    }

    /// No label backs it. "100 mcg" is no address, and a reference no Aadhaar number.
    fn guesses_a_kind(&self, span: &Span) -> bool {
        let text = self.text;
        match (span.rule, span.category) {
            (Rule::Tagger, Category::Name | Category::Phone | Category::Id | Category::Address) => true,
            (Rule::Tagger, Category::Secret) => {
                let speaks_of_one = |at: usize| text.is(at, Terms::SECRETS) || text[at].reads("code");
                self.kind != Some(Category::Secret) && !(0..text.len()).any(speaks_of_one)
            }
            (Rule::Shape, Category::Aadhaar | Category::Card) if span.confidence < 0.9 => {
                self.is_narration() || List::Reference.is_in(text) || List::Reference.is_in(self.label)
            }
            _ => false,
        }
    }

    fn is_harmless(&self, span: &Span) -> bool {
        let (text, part, tokens) = (self.text, self.place.part, self.tokens(span));
        match (span.rule, span.category) {
            // A column's head is not the value of the head beside it.
            (Rule::NearbyLabel, Category::Name | Category::Sensitive) => {
                matches!(part, Part::Head | Part::Label) && self.is_plain(span)
            }
            (Rule::Tagger, Category::Name | Category::Sensitive) if span.confidence < LIKELY => {
                part.is_wording() || (span.category == Category::Name && self.is_in_a_title(&tokens))
            }
            (Rule::Tagger, Category::Sensitive) => {
                let is_weak = span.confidence < SURE || (tokens.len() == 1 && self.is_plain(span));
                (part.is_wording() && is_weak)
                    || List::ClinicalUnit.is_all(text)
                    || text.skip(tokens.start, Term::Currency) == Some(tokens.end)
            }
            (Rule::Tagger, Category::Dob) => {
                self.kind.is_none() && calendar::date(text, tokens.start).is_some_and(|date| date.is_of_this_year())
            }
            _ => false,
        }
    }
}
