//! Decides which words of a line were truly read, and where each one lies.
//!
//! Shown a script that it lacks, the recogniser skips it or offers a few Latin letters, sometimes with confidence.
//! So a word counts as read only if its letters account for its ink.

use std::ops::Range;

use image::RgbImage;

use crate::page::Raw;

/// Stands for ink for which the recogniser gave nothing.
const UNREAD: char = char::REPLACEMENT_CHARACTER;
/// The mean confidence of a word's letters, and of a line's.
const LEAST_WORD_CONFIDENCE: f32 = 0.75;
const LEAST_LINE_CONFIDENCE: f32 = 0.9;
/// A line at this confidence is not tried the other way up, and a word at it is believed among unreadable ones.
const SURE: f32 = 0.97;
/// In heights of the line, as are those below: how far a letter's ink reaches from its centre.
const LETTER_REACH: f32 = 0.7;
/// Less ink than this between letters is a stray mark.
const LEAST_SKIPPED_INK: f32 = 0.35;
/// A gap this wide parts two words, whatever the recogniser says.
const WORD_GAP: f32 = 0.55;
/// One unreadable shape no wider than this is an icon.
const WIDEST_ICON: f32 = 1.4;

#[derive(Clone, Copy)]
pub struct Glyph {
    pub character: char,
    /// In the strip's pixels.
    pub centre: f32,
    pub confidence: f32,
}

/// Distances are along the line, in the snapshot's pixels.
#[derive(Clone, Default)]
pub struct Reading {
    pub text: Raw,
    /// The bytes and the place of each word and punctuation mark.
    pub words: Vec<(Range<usize>, Range<f32>)>,
    pub unread: Vec<Range<f32>>,
    confidence: f32,
}

/// Which columns of the recogniser's input hold ink.
pub struct Strip {
    inked: Vec<bool>,
    lead: f32,
    height: f32,
}

struct Token {
    glyphs: Vec<Glyph>,
    place: Range<f32>,
}

impl Reading {
    pub fn unread(length: f32) -> Self {
        Self { unread: std::iter::once(0.0..length).collect(), ..Self::default() }
    }

    pub fn of(glyphs: Vec<Glyph>, strip: &Strip, length: f32) -> Self {
        let mut tokens = strip.tokens(&strip.with_skipped_ink(glyphs));
        let is_icon =
            |token: &Token| !token.is_legible() && token.place.end - token.place.start <= WIDEST_ICON * strip.height;
        if tokens.iter().filter(|token| !token.is_legible()).count() <= 1 + tokens.len() / 3 {
            // One unsure digit among others is part of a number, not an icon.
            let alone = tokens.len() == 1;
            tokens.retain(|token| !is_icon(token) || (token.has_digit() && !alone));
        }
        let confidence = mean_confidence(tokens.iter().flat_map(|token| &token.glyphs));
        let is_whole = confidence >= LEAST_LINE_CONFIDENCE && tokens.iter().all(Token::is_legible);
        let stretch = length / (strip.inked.len() as f32 - 2.0 * strip.lead);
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
        Self { text: text.into(), words, unread, confidence }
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

impl Token {
    fn is_legible(&self) -> bool {
        // The text detectors know nothing of Chinese or Greek, which are also what other scripts are mistaken for.
        let is_latin =
            |c: char| c != UNREAD && (!c.is_alphabetic() || c < '\u{250}' || ('\u{1e00}'..'\u{1f00}').contains(&c));
        self.glyphs.iter().all(|glyph| is_latin(glyph.character))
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
            (glyphs.iter().map(|glyph| glyph.character).collect(), start..end)
        };
        pieces.iter().enumerate().map(piece).collect()
    }
}

fn mean_confidence<'a>(glyphs: impl IntoIterator<Item = &'a Glyph>) -> f32 {
    let (sum, count) = glyphs.into_iter().fold((0.0, 0.0), |(sum, count), glyph| (sum + glyph.confidence, count + 1.0));
    sum / f32::max(count, 1.0)
}

impl Strip {
    /// `lead` clear columns come before and after the line, whose ink is `height` tall and centred.
    pub fn of(strip: &RgbImage, lead: f32, height: f32) -> Self {
        let width = strip.width() as usize;
        let margin = (strip.height() as usize - height as usize) / 2;
        let rows: Vec<_> = strip.as_raw().chunks_exact(width * 3).collect();
        let ground = [0, 1, 2].map(|channel| {
            let rim = [0, 2, rows.len() - 3, rows.len() - 1]
                .into_iter()
                .flat_map(|row| rows[row].iter().skip(channel).step_by(3));
            let mut tones: Vec<_> = rim.copied().collect();
            *tones.select_nth_unstable(2 * width).1
        });
        let depth = |pixel: &[u8]| {
            pixel[0].abs_diff(ground[0]).max(pixel[1].abs_diff(ground[1])).max(pixel[2].abs_diff(ground[2]))
        };
        let depths: Vec<_> =
            rows[margin..rows.len() - margin].iter().flat_map(|row| row.chunks_exact(3).map(depth)).collect();
        let threshold = *depths.clone().select_nth_unstable(depths.len() * 19 / 20).1 / 3;
        let mut inked = vec![false; width];
        // An underline joins all the words, and says nothing of them.
        for row in depths
            .chunks_exact(width)
            .filter(|row| row.iter().filter(|&&depth| depth > threshold).count() * 10 < width * 9)
        {
            inked.iter_mut().zip(row).for_each(|(inked, &depth)| *inked |= depth > threshold);
        }
        Self { inked, lead, height }
    }

    fn end(&self) -> f32 {
        self.inked.len() as f32 - self.lead
    }

    fn columns(&self, place: Range<f32>) -> Range<usize> {
        place.start.max(self.lead) as usize..place.end.min(self.end()) as usize
    }

    fn widest_gap(&self, place: Range<f32>) -> Range<f32> {
        let middle = (place.start + place.end) / 2.0;
        let (mut widest, mut start) = (middle..middle, place.start);
        for column in self.columns(place) {
            let end = column as f32 + 1.0;
            if self.inked[column] {
                start = end;
            } else if end - start > widest.end - widest.start {
                widest = start..end;
            }
        }
        widest
    }

    /// Adds `UNREAD` glyphs along each stretch of ink that no letter reaches.
    fn with_skipped_ink(&self, mut glyphs: Vec<Glyph>) -> Vec<Glyph> {
        let reach = LETTER_REACH * self.height;
        let letters = glyphs.iter().filter(|glyph| !glyph.character.is_whitespace()).map(|glyph| glyph.centre);
        let centres: Vec<_> = [f32::MIN].into_iter().chain(letters).chain([f32::MAX]).collect();
        for pair in centres.windows(2) {
            let skipped: Vec<_> =
                self.columns(pair[0] + reach..pair[1] - reach).filter(|&column| self.inked[column]).collect();
            if skipped.len() as f32 >= LEAST_SKIPPED_INK * self.height {
                let marks = skipped.iter().step_by(self.height as usize / 2).chain(skipped.last());
                glyphs.extend(marks.map(|&column| Glyph { character: UNREAD, centre: column as f32, confidence: 0.0 }));
            }
        }
        glyphs.sort_by(|a, b| a.centre.total_cmp(&b.centre));
        glyphs
    }

    fn tokens(&self, glyphs: &[Glyph]) -> Vec<Token> {
        let mut tokens: Vec<Token> = Vec::new();
        let mut spaced = false;
        for &glyph in glyphs {
            if glyph.character.is_whitespace() {
                spaced = true;
                continue;
            }
            let Some(token) = tokens.last_mut() else {
                tokens.push(Token { glyphs: vec![glyph], place: self.lead..self.end() });
                continue;
            };
            let previous = token.glyphs[token.glyphs.len() - 1];
            let gap = self.widest_gap(previous.centre..glyph.centre);
            let parted = match [previous.character, glyph.character] {
                [UNREAD, UNREAD] => false,
                pair if pair.contains(&UNREAD) => spaced || gap.end - gap.start >= WORD_GAP / 2.0 * self.height,
                pair => {
                    spaced
                        || (pair.iter().all(|c| c.is_alphanumeric()) && gap.end - gap.start >= WORD_GAP * self.height)
                }
            };
            if parted {
                token.place.end = gap.start;
                tokens.push(Token { glyphs: vec![glyph], place: gap.end..self.end() });
            } else {
                token.glyphs.push(glyph);
            }
            spaced = false;
        }
        tokens
    }
}
