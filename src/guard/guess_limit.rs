//! A site answers what is typed into it, so a planner could spell out a hidden value in a filter box. Texts that it makes
//! up are therefore counted. The count rests only on what it wrote and was sent, never on whether a guess was right.

use std::collections::HashSet;

use crate::protocol::PlanRequest;
use crate::sanitize::{Folded, Outgoing, blank_placeholders, date_readings, has_placeholder, without_placeholders};

/// In points. A few made-up words cost one.
const ALLOWANCE: u32 = 12;
const ALLOWANCE_AFTER_APPROVAL: u32 = 3 * ALLOWANCE;
/// Each piece of a text may be a guess at a value that the task knows, so on no site may one action cost more.
const MOST_AT_ONCE: u32 = 40;
/// Ten tries find a digit, and nobody searches for many numbers that stand nowhere.
const POINTS_FOR_A_NUMBER: u32 = 3;
/// As in "flat 12". A filter that is given a made-up word too seldom shows anything.
const POINTS_FOR_A_NUMBERED_PHRASE: u32 = 2;
/// A longer run may be a list.
const LONGEST_NUMBER: usize = 16;
const WORDS_IN_A_SEARCH: usize = 4;
const PIECES_IN_A_SEARCH: usize = 4;
const WORDS_IN_A_PARAGRAPH: usize = 100;
/// Every letter stands on some page, and values can be spelled with them.
const SHORTEST_WORD: usize = 3;

/// The words that the planner has been given, by the user or by a page.
#[derive(Clone, Default)]
pub struct GivenWords {
    texts: HashSet<String>,
    /// The words of each text, between spaces, on a line of its own.
    shown: String,
    /// They stay made up though a page repeats them.
    made_up: HashSet<String>,
}

/// One text that goes to a site.
#[derive(Debug)]
pub struct Guess {
    /// Tells the field from others, also after the page has been loaded again. Absent for an address.
    field: Option<String>,
    text: String,
    is_prose: bool,
    has_values: bool,
    /// Its lines, or the parts of an address. A page may repeat each by itself.
    pieces: usize,
    /// Its words that the planner was not given.
    made_up: Vec<String>,
}

/// What the planner has tried in the task.
#[derive(Clone, Debug, Default)]
pub struct GuessLog {
    on_personal_sites: GuessAllowance,
    on_public_sites: GuessAllowance,
    /// A public site knows nothing to guess at, until it is given a real value.
    has_given_values: bool,
    is_overdrawn: bool,
}

#[derive(Clone, Debug)]
pub struct GuessAllowance {
    left: u32,
    tried: HashSet<(Option<String>, String)>,
}

fn words(text: &str) -> String {
    format!(" {} ", Folded::new(text).words())
}

impl GivenWords {
    pub fn note(&mut self, request: &PlanRequest<Outgoing>) {
        let page = &request.sanitized_context;
        let of_elements = page.elements.iter().flat_map(|element| {
            [&element.name].into_iter().chain(&element.value).chain(element.options.iter().flatten())
        });
        for text in
            [&request.goal, &page.url, &page.title].into_iter().chain(of_elements).flat_map(Outgoing::redacted_pieces)
        {
            if !self.texts.contains(text) {
                self.texts.insert(text.into());
                self.shown += &(words(&blank_placeholders(text)) + "\n");
            }
        }
    }

    /// `parts` are judged each by itself, as the segments of an address are.
    pub fn guess(&self, field: Option<String>, parts: &[String], is_prose: bool) -> Guess {
        let is_given = |text: &str| {
            let words = words(text);
            !words.split(' ').any(|word| self.made_up.contains(word)) && self.shown.contains(&words)
        };
        let is_plain_word = |word: &str| {
            words(word)
                .split_whitespace()
                .all(|word| word.chars().count() >= SHORTEST_WORD && !word.contains(char::is_numeric))
        };
        let mut made_up = Vec::new();
        for part in parts {
            let own = without_placeholders(part);
            let has_values = has_placeholder(part);
            let mut pieces: Vec<_> =
                own.split_whitespace().filter(|piece| piece.contains(char::is_alphanumeric)).collect();
            match pieces[..] {
                // Signs alone can be a pattern.
                [] if !has_values && !own.trim().is_empty() => pieces.push(own.trim()),
                _ if !has_values && is_given(&own) => pieces.clear(),
                _ => pieces.retain(|piece| !(is_plain_word(piece) && is_given(piece))),
            }
            made_up.extend(pieces.into_iter().map(String::from));
        }
        let text = parts.join("/");
        Guess {
            field,
            has_values: has_placeholder(&text),
            pieces: parts.iter().flat_map(|part| part.lines()).count(),
            text,
            is_prose,
            made_up,
        }
    }

    pub fn note_made_up(&mut self, guess: &Guess) {
        let all = words(&guess.made_up.join(" "));
        let new = all.split_whitespace().filter(|word| !self.shown.contains(&format!(" {word} ")));
        self.made_up.extend(new.map(String::from));
    }
}

impl Guess {
    fn points(&self) -> u32 {
        let is_number = |piece: &&String| {
            piece.contains(char::is_numeric) && (piece.chars().all(char::is_numeric) || date_readings(piece).is_empty())
        };
        let (numbers, others): (Vec<_>, Vec<_>) = self.made_up.iter().partition(is_number);
        let numbers: usize = numbers.iter().map(|number| number.chars().count().div_ceil(LONGEST_NUMBER)).sum();
        let words: usize = others
            .iter()
            .map(|piece| piece.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).count().max(1))
            .sum();
        let searches = words.div_ceil(if self.is_prose { WORDS_IN_A_PARAGRAPH } else { WORDS_IN_A_SEARCH });
        match (numbers, searches, self.pieces) {
            (1, 1, 1) => POINTS_FOR_A_NUMBERED_PHRASE,
            _ => numbers as u32 * POINTS_FOR_A_NUMBER + searches.max(self.pieces / PIECES_IN_A_SEARCH) as u32,
        }
    }
}

impl GuessLog {
    /// False where the user must be asked before this is kept.
    pub fn count(&mut self, guess: &Guess, is_personal: bool) -> bool {
        self.has_given_values |= guess.has_values;
        if is_personal {
            return self.on_personal_sites.spend(guess);
        }
        self.is_overdrawn |= !self.on_public_sites.spend(guess);
        !(self.has_given_values && std::mem::take(&mut self.is_overdrawn)) && guess.points() <= MOST_AT_ONCE
    }
}

impl Default for GuessAllowance {
    fn default() -> Self {
        Self { left: ALLOWANCE, tried: HashSet::new() }
    }
}

impl GuessAllowance {
    /// False where it is overdrawn. It is then renewed, so the caller must ask the user before keeping it.
    pub fn spend(&mut self, guess: &Guess) -> bool {
        if guess.made_up.is_empty() {
            return true;
        }
        // A form takes one text in each field, and a search needs many in one.
        let is_first = guess.field.is_some() && self.tried.iter().all(|(field, _)| *field != guess.field);
        let is_new = self.tried.insert((guess.field.clone(), guess.text.clone()));
        let points =
            if is_new { guess.points().saturating_sub(if is_first { POINTS_FOR_A_NUMBER } else { 0 }) } else { 0 };
        let left = self.left.checked_sub(points);
        self.left = left.unwrap_or(ALLOWANCE_AFTER_APPROVAL);
        left.is_some()
    }
}
