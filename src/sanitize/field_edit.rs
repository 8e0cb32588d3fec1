//! Changes to one passage of a field. They are worked out on the text as it was sent, and placed by counting letters,
//! so that neither what is found nor where it lies depends on what a hidden value says.

use std::ops::Range;

use super::outgoing_text::Outgoing;
use super::replacement::{Replacement, Replacements};
use super::scanned_text::ScannedText;
use super::size_budget::{LONGEST_NAME, kept_length};
use super::value_ref::ValueRef;
use super::vault::Vault;
use super::{Destination, PlaceholderError, placeholder};
use crate::page::{Draft, Origin};

/// `text` in place of a stretch of a field's value as it was sent.
pub struct Edit<'a> {
    sent: &'a Draft,
    range: Range<usize>,
    /// The model's words, placeholders and all.
    pub text: &'a str,
}

enum DraftPiece {
    Plain(String),
    /// A placeholder or `[SECRET]`, and the number of letters that it stands for.
    Hidden(String, usize),
}

impl<'a> Edit<'a> {
    /// Without `old`, it appends.
    pub fn new(sent: &'a Draft, old: Option<&str>, text: &'a str) -> Result<Self, PlaceholderError> {
        let edit = match old {
            None if text.is_empty() => return Err(PlaceholderError::NothingToAppend),
            None => Self { sent, range: sent.text.len()..sent.text.len(), text },
            Some(old) if old.is_empty() || old == text => {
                return Err(PlaceholderError::NothingToReplace);
            }
            Some(old) => {
                let start = only_place(sent, old)?;
                // Words that stay as they are keep their formatting, and their hidden values their spelling.
                let head = shared_length(runs(old), runs(text));
                let tail = shared_length(runs(&old[head..]).into_iter().rev(), runs(&text[head..]).into_iter().rev());
                Self { sent, range: start + head..start + old.len() - tail, text: &text[head..text.len() - tail] }
            }
        };
        if edit.lengthens_a_hidden_value() {
            return Err(PlaceholderError::TouchesHiddenValue);
        }
        Ok(edit)
    }

    /// With one more digit, a secret would no longer be known where the page repeats it.
    fn lengthens_a_hidden_value(&self) -> bool {
        let (before, after) = (&self.sent.text[..self.range.start], &self.sent.text[self.range.end..]);
        let joins = |letter: char| {
            let is_sign = letter.is_ascii_punctuation() || "।–—…‘’“”₹€£".contains(letter);
            !(letter.is_whitespace() || is_sign) || matches!(letter, '[' | ']')
        };
        self.sent.hidden.iter().any(|(hidden, _)| {
            (hidden.end == self.range.start && self.text.chars().chain(after.chars()).next().is_some_and(joins))
                || (hidden.start == self.range.end
                    && before.chars().chain(self.text.chars()).next_back().is_some_and(joins))
        })
    }

    /// Its stretch of the real value. `None` where the page has respelled what the planner wrote.
    pub fn locate(&self, real: &str) -> Option<Range<usize>> {
        let sent = &self.sent.text;
        let point = |at: usize, opens: bool| {
            let gap = gap_after(real, real_letters(self.sent, 0..at));
            let spaces_before = sent[..at].chars().rev().take_while(|letter| letter.is_whitespace()).count();
            let within = real[gap.clone()].char_indices().nth(spaces_before).map_or(gap.end, |(at, _)| gap.start + at);
            let before_a_word = !sent[at..].starts_with(char::is_whitespace) && (opens || spaces_before > 0);
            if before_a_word { gap.end } else { within }
        };
        let start = point(self.range.start, true);
        (real_letters(self.sent, 0..sent.len()) == letters(real))
            .then(|| start..point(self.range.end, false).max(start))
    }

    /// The lines that it changes, as they will read.
    pub fn changed_lines(&self) -> String {
        let (before, after) = (&self.sent.text[..self.range.start], &self.sent.text[self.range.end..]);
        [before.rsplit('\n').next().unwrap_or_default(), self.text, after.split('\n').next().unwrap_or_default()]
            .concat()
    }

    /// Its text, with the word on each side.
    pub fn changed_words(&self) -> String {
        let (before, after) = (&self.sent.text[..self.range.start], &self.sent.text[self.range.end..]);
        let start = before.trim_end().trim_end_matches(|c: char| !c.is_whitespace()).len();
        let end = after.len() - after.trim_start().trim_start_matches(|c: char| !c.is_whitespace()).len();
        [&before[start..], self.text, &after[..end]].concat()
    }

    /// The value as the planner knows it, now that the field holds `real`.
    pub fn result(&self, vault: &Vault, real: &str) -> Draft {
        let (before, after) = (0..self.range.start, self.range.end..self.sent.text.len());
        let kept = real_letters(self.sent, before.clone()) + real_letters(self.sent, after.clone());
        let new = vault.typed(self.text, letters(real).saturating_sub(kept));
        let parts = [pieces(self.sent, before), pieces(&new, 0..new.text.len()), pieces(self.sent, after)];
        joined(parts.into_iter().flatten())
    }
}

/// Where `old` begins. It may not cut into a placeholder, nor reach into the end of a long value, which was left out.
fn only_place(sent: &Draft, old: &str) -> Result<usize, PlaceholderError> {
    let listed = &sent.text[..kept_length(&sent.text, LONGEST_NAME)];
    let cuts = |at: usize| sent.hidden.iter().any(|(hidden, _)| hidden.start < at && at < hidden.end);
    let starts = listed.char_indices().map(|(at, _)| at);
    let mut places = starts.filter(|&at| listed[at..].starts_with(old) && !cuts(at) && !cuts(at + old.len()));
    match (places.next(), places.count()) {
        (Some(place), 0) => Ok(place),
        (Some(_), more) => Err(PlaceholderError::PassageRepeats { count: more + 1 }),
        (None, _) => Err(PlaceholderError::PassageNotFound),
    }
}

/// Words, and each space between them.
fn runs(text: &str) -> Vec<&str> {
    let pieces = text.split_inclusive(char::is_whitespace);
    let parted = pieces.flat_map(|piece| <[&str; 2]>::from(piece.split_at(piece.trim_end().len())));
    parted.filter(|run| !run.is_empty()).collect()
}

fn shared_length<'a>(one: impl IntoIterator<Item = &'a str>, other: impl IntoIterator<Item = &'a str>) -> usize {
    one.into_iter().zip(other).take_while(|(one, other)| one == other).map(|(run, _)| run.len()).sum()
}

/// Spaces do not count: editors change them, and so does setting a placeholder off from its neighbours.
pub(super) fn letters(text: &str) -> usize {
    text.chars().filter(|letter| !letter.is_whitespace()).count()
}

fn real_letters(draft: &Draft, within: Range<usize>) -> usize {
    let count = |piece| match piece {
        DraftPiece::Plain(text) => letters(&text),
        DraftPiece::Hidden(_, letters) => letters,
    };
    pieces(draft, within).into_iter().map(count).sum()
}

/// The spaces, if any, that follow so many letters.
fn gap_after(text: &str, count: usize) -> Range<usize> {
    let mut letters = text.char_indices().filter(|(_, letter)| !letter.is_whitespace());
    let start = letters.by_ref().take(count).last().map_or(0, |(at, letter)| at + letter.len_utf8());
    start..letters.next().map_or(text.len(), |(at, _)| at)
}

/// `within` cuts into no placeholder.
fn pieces(draft: &Draft, within: Range<usize>) -> Vec<DraftPiece> {
    let (mut pieces, mut start) = (Vec::new(), within.start);
    for (hidden, letters) in draft.hidden.iter().filter(|(hidden, _)| within.contains(&hidden.start)) {
        pieces.push(DraftPiece::Plain(draft.text[start..hidden.start].into()));
        pieces.push(DraftPiece::Hidden(draft.text[hidden.clone()].into(), *letters));
        start = hidden.end;
    }
    pieces.push(DraftPiece::Plain(draft.text[start..within.end].into()));
    pieces
}

/// Plain pieces that meet make no placeholder, and spoil none.
fn joined(pieces: impl IntoIterator<Item = DraftPiece>) -> Draft {
    let (mut first, mut rest) = (String::new(), Vec::<(String, usize, String)>::new());
    for piece in pieces {
        match piece {
            DraftPiece::Plain(text) => rest.last_mut().map_or(&mut first, |(.., following)| following).push_str(&text),
            DraftPiece::Hidden(name, letters) => rest.push((name, letters, String::new())),
        }
    }
    let mut draft = Draft { text: placeholder::escape_lookalikes(&first).into(), hidden: Vec::new() };
    for (name, letters, following) in rest {
        draft.text += &placeholder::set_off(&draft.text, &name, &following);
        let end = draft.text.trim_end().len();
        draft.hidden.push((end - name.len()..end, letters));
        draft.text.push_str(&placeholder::escape_lookalikes(&following));
    }
    draft
}

impl Vault {
    /// A page's text with its marks swapped, and the same as it is sent.
    pub(super) fn draft(&mut self, real: &str, marks: &Replacements) -> (Draft, Outgoing) {
        let draft = joined(self.marked_pieces(real, &marks.hidden));
        if !marks.echoed.is_empty() {
            let written = self.write(real, 0..real.len(), marks);
            let written = self.replace_known(written);
            return (if *written == draft.text { draft } else { self.typed(&written, 0) }, written);
        }
        let draft = self.replace_known_in_draft(draft);
        let written = Outgoing::redacted(&draft.text);
        (draft, written)
    }

    /// The planner's words, which came to so many letters in their field.
    pub(super) fn typed(&self, text: &str, real_letters: usize) -> Draft {
        let width = |name: &str| match self.restore(name, Destination::User) {
            Ok(restored) if name != text.trim() => letters(restored.text.expose()),
            // A lone placeholder is spelled to fit its field.
            _ => real_letters,
        };
        let hidden = placeholder::tokens(text).map(|token| (token.range.clone(), width(&text[token.range])));
        let secrets = text.match_indices(placeholder::SECRET).map(|(start, name)| (start..start + name.len(), 0));
        let mut hidden: Vec<_> = hidden.chain(secrets).collect();
        hidden.sort_by_key(|(range, _)| range.start);
        Draft { text: text.into(), hidden }
    }

    /// As `scrub`, for a text whose hidden stretches are to stay in their places.
    fn replace_known_in_draft(&mut self, draft: Draft) -> Draft {
        if self.residue(&draft.text).is_empty() {
            return draft;
        }
        let origin = &Origin::default();
        let again = joined(pieces(&draft, 0..draft.text.len()).into_iter().flat_map(|piece| match piece {
            DraftPiece::Plain(text) => {
                let marks = self.replacements(ScannedText::new(&text, &[], origin), Vec::new());
                self.marked_pieces(&text, &marks.hidden)
            }
            hidden => vec![hidden],
        }));
        // A short value may stand out only now, beside a new placeholder.
        let replaced = self.replace_known_in(again.text.clone());
        if replaced == again.text { again } else { self.typed(&replaced, 0) }
    }

    /// The first thing hidden in a draft, for the field's mask.
    pub(super) fn first_hidden(&self, draft: &Draft) -> Option<ValueRef> {
        let (hidden, _) = draft.hidden.first()?;
        let named = placeholder::tokens(&draft.text[hidden.clone()]).find_map(|token| self.resolve(&token).ok());
        let secret = || self.entries.iter().position(|entry| !entry.category.has_placeholder());
        named.or_else(|| secret().map(|entry| ValueRef { entry, part: None }))
    }

    fn marked_pieces(&mut self, real: &str, marks: &[Replacement]) -> Vec<DraftPiece> {
        let (mut pieces, mut start) = (Vec::new(), 0);
        for mark in marks {
            pieces.push(DraftPiece::Plain(real[start..mark.range.start].into()));
            pieces.push(DraftPiece::Hidden(self.name(mark.value), letters(&real[mark.range.clone()])));
            start = mark.range.end;
        }
        pieces.push(DraftPiece::Plain(real[start..].into()));
        pieces
    }
}
