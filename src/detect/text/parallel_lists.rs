//! Labels and values in two lists: "change the first name, last name and email to Zubin, Wadekar and z@w.in".

use super::inline_labels::{label_at, take};
use super::tokens::Tokens;
use super::value_bounds::CueStrength;
use super::word_lists::{WordClass, WordClasses};
use crate::detect::Span;

const MOST_ITEMS: usize = 12;

pub fn find(text: &Tokens, spans: &mut Vec<Span>) {
    for verb in 0..text.len() {
        let Some(mut at) = text.skip(verb, WordClass::Change | WordClass::Enter) else { continue };
        let mut kinds = Vec::new();
        while kinds.len() < MOST_ITEMS {
            let Some((label, end)) =
                (at..at + 4).take_while(|&next| !text.ends_sentence(next)).find_map(|next| label_at(text, next))
            else {
                break;
            };
            kinds.push(label.kind);
            at = after_joiner(text, end);
            if at == end {
                break;
            }
        }
        let Some(mut at) = text.skip(at, WordClass::Towards).filter(|_| kinds.len() > 1) else { continue };
        for kind in kinds {
            let taken = Some(kind).filter(|&kind| WordClasses::PERSONAL.has(kind));
            let end = taken.and_then(|kind| take(text, kind, at, CueStrength::Dictated, spans));
            // A value that is nobody's, or not of its kind, runs to the next joiner.
            let Some(joiner) = (end.unwrap_or(at)..at + MOST_ITEMS).find(|&next| after_joiner(text, next) > next)
            else {
                break;
            };
            at = after_joiner(text, joiner);
        }
    }
}

fn after_joiner(text: &Tokens, at: usize) -> usize {
    let at = at + usize::from(text[at].is_mark(","));
    at + usize::from(text[at].reads("and") || text[at].is_mark("&"))
}
