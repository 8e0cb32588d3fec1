//! Decides which words of a line were truly read, and where each one lies.
//!
//! Shown a script that it lacks, the recogniser skips it or offers a few Latin letters, sometimes with confidence.
//! So a word counts as read only if its letters account for its ink.

use std::ops::Range;

use super::glyph_alignment::{Glyph, GlyphGroup, InkColumns, UNREAD};
use crate::page::Raw;

/// The mean confidence of a word's letters, and of a line's.
const LEAST_WORD_CONFIDENCE: f32 = 0.75;
const LEAST_LINE_CONFIDENCE: f32 = 0.9;
/// Of each character of a number or an email address.
const LEAST_EXACT_CONFIDENCE: f32 = 0.6;
/// A line at this confidence is not tried the other way up, and a word at it is believed among unreadable ones.
const SURE: f32 = 0.97;
/// One unreadable shape no wider than this many heights of the line is an icon.
const WIDEST_ICON: f32 = 1.4;

/// Distances are along the line, in the snapshot's pixels.
#[derive(Clone, Default)]
pub struct RecognisedLine {
    pub text: Raw,
    /// The bytes and the place of each word and punctuation mark.
    pub words: Vec<(Range<usize>, Range<f32>)>,
    pub unread: Vec<Range<f32>>,
    /// The ink climbs or falls across its frame, which may then hold parts of other lines.
    pub slants: bool,
    confidence: f32,
}

impl RecognisedLine {
    pub fn unread(length: f32) -> Self {
        Self { unread: std::iter::once(0.0..length).collect(), ..Self::default() }
    }

    pub fn of(glyphs: Vec<Glyph>, strip: &InkColumns, length: f32) -> Self {
        let mut tokens = strip.tokens(glyphs);
        let is_icon = |token: &GlyphGroup| {
            !token.is_legible() && token.place.end - token.place.start <= WIDEST_ICON * strip.height
        };
        if tokens.iter().filter(|token| !token.is_legible()).count() <= 1 + tokens.len() / 3 {
            // One unsure digit among others is part of a number, not an icon.
            let alone = tokens.len() == 1;
            tokens.retain(|token| !is_icon(token) || (token.has_digit() && !alone));
        }
        let confidence = mean_confidence(tokens.iter().flat_map(|token| &token.glyphs));
        // A few letters can look Latin by chance.
        let is_short = tokens.iter().map(|token| token.glyphs.len()).sum::<usize>() <= 3;
        let least = if is_short && !tokens.iter().any(GlyphGroup::has_digit) { SURE } else { LEAST_LINE_CONFIDENCE };
        let is_whole = confidence >= least && tokens.iter().all(GlyphGroup::is_legible);
        let stretch = length / (strip.end() - strip.lead);
        let along = |place: Range<f32>| (place.start - strip.lead) * stretch..(place.end - strip.lead) * stretch;
        let (mut text, mut words, mut unread) = (String::new(), Vec::new(), Vec::<Range<f32>>::new());
        let mut follows_unread = false;
        for token in tokens {
            let is_read = is_whole || token.stands_alone();
            match unread.last_mut() {
                _ if is_read => {
                    text.extend((!text.is_empty()).then_some(' '));
                    for (piece, place) in token.pieces(strip.height) {
                        words.push((text.len()..text.len() + piece.len(), along(place)));
                        text += &piece;
                    }
                }
                Some(last) if follows_unread => last.end = along(token.place).end,
                _ => unread.push(along(token.place)),
            }
            follows_unread = !is_read;
        }
        Self { text: text.into(), words, unread, slants: strip.slants, confidence }
    }

    pub fn is_whole(&self) -> bool {
        self.unread.is_empty() && !self.text.is_empty()
    }

    pub fn is_sure(&self) -> bool {
        self.is_whole() && self.confidence >= SURE
    }

    /// Read upside down, a line loses letters or confidence.
    pub fn is_better_than(&self, other: &Self) -> bool {
        let merit = |reading: &Self| reading.text.expose().replace(' ', "").len() as f32 * reading.confidence.powi(4);
        match (self.is_whole(), other.is_whole()) {
            (true, false) => self.is_sure(),
            (false, true) => false,
            _ => merit(self) > merit(other),
        }
    }
}

impl GlyphGroup {
    fn is_legible(&self) -> bool {
        // The text detectors know nothing of Chinese or Greek, which are also what other scripts are mistaken for.
        let is_latin =
            |c: char| c != UNREAD && (!c.is_alphabetic() || c < '\u{250}' || ('\u{1e00}'..'\u{1f00}').contains(&c));
        // One wrong character and a number or an address no longer has the shape that the rules look for.
        let is_exact = self.has_digit() || self.glyphs.iter().any(|glyph| glyph.character == '@');
        let least = if is_exact { LEAST_EXACT_CONFIDENCE } else { 0.0 };
        self.glyphs.iter().all(|glyph| is_latin(glyph.character) && glyph.confidence >= least)
            && mean_confidence(&self.glyphs) >= LEAST_WORD_CONFIDENCE
    }

    fn has_digit(&self) -> bool {
        self.glyphs.iter().any(|glyph| glyph.character.is_numeric())
    }

    /// Safe to believe in a line that is partly unreadable. A number is not: the rest of it, or its label, may be lost.
    fn stands_alone(&self) -> bool {
        let is_sure = self.glyphs.iter().all(|glyph| glyph.confidence >= SURE);
        self.is_legible() && is_sure && self.glyphs.len() >= 3 && !self.has_digit()
    }

    /// Runs of letters and digits, and single marks. Neighbours overlap, since a letter's centre is known only roughly.
    fn pieces(&self, height: f32) -> Vec<(String, Range<f32>)> {
        let pieces: Vec<_> =
            self.glyphs.chunk_by(|a, b| a.character.is_alphanumeric() && b.character.is_alphanumeric()).collect();
        let cut = |next: usize| (pieces[next - 1][pieces[next - 1].len() - 1].centre + pieces[next][0].centre) / 2.0;
        let piece = |(index, glyphs): (usize, &&[Glyph])| {
            let start = if index == 0 { self.place.start } else { cut(index) - 0.2 * height };
            let end = if index + 1 == pieces.len() { self.place.end } else { cut(index + 1) + 0.2 * height };
            (with_capital_i(glyphs.iter().map(|glyph| glyph.character).collect()), start..end)
        };
        pieces.iter().enumerate().map(piece).collect()
    }
}

/// Many typefaces draw `I` and `l` alike, and the recogniser prefers `l`: in `lyer`, `lqbal` and `SBlN0001234`.
fn with_capital_i(word: String) -> String {
    let others = || word.chars().filter(|&c| c != 'l');
    if !others().any(char::is_lowercase) && others().filter(char::is_ascii_uppercase).count() >= 3 {
        return word.replace('l', "I");
    }
    match word.strip_prefix('l') {
        Some(rest)
            if rest.len() >= 3 && (rest.starts_with("ye") || rest.starts_with(|c| "bdfgkmnqrstvz".contains(c))) =>
        {
            format!("I{rest}")
        }
        _ => word,
    }
}

fn mean_confidence<'a>(glyphs: impl IntoIterator<Item = &'a Glyph>) -> f32 {
    let (sum, count) = glyphs.into_iter().fold((0.0, 0.0), |(sum, count), glyph| (sum + glyph.confidence, count + 1.0));
    sum / f32::max(count, 1.0)
}
