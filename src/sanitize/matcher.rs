//! Finds known values again: respelled, in part, percent-encoded, in base64 or in hexadecimal.

use std::collections::HashMap;
use std::hash::{BuildHasher, RandomState};
use std::ops::Range;

use base64::Engine;
use base64::engine::{DecodePaddingMode, GeneralPurpose, GeneralPurposeConfig};
use rust_decimal::Decimal;

use super::amount;
use super::folding::{Edge, Folded};

/// The fewest bytes that a needle has.
pub const SHORTEST: usize = 3;
const SHORTEST_ENCODED: usize = 8;

/// One spelling of a value, or of a piece of it.
pub struct Needle {
    /// Folded, as `folding` does it.
    pub text: String,
    pub meaning: MatchKind,
    pub fit: Boundary,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MatchKind {
    Whole,
    Part(&'static str),
    /// A piece without a name, or an encoding. It gives the value away but cannot stand for it.
    Fragment,
}

/// What must hold of the place where a needle's letters are found.
#[derive(Clone, Copy, PartialEq)]
pub enum Boundary {
    /// Too long to turn up by chance.
    Anywhere,
    /// A word of its own, with no more than so many gaps in it.
    Word {
        gaps: usize,
    },
    /// So short a number that it counts only between spaces or punctuation.
    Alone,
    /// An everyday word, which counts only where it reads as a name.
    Capitalised,
    Amount(Decimal),
}

#[derive(Clone, Debug)]
pub struct Hit {
    pub range: Range<usize>,
    pub entry: usize,
    pub meaning: MatchKind,
}

/// An entry of the vault, and the place in `terms` of what a needle is to it.
type Owner = (u32, u32);

/// Grows by one value at a time, which an automaton that must be rebuilt cannot. A value has some twenty needles, so
/// each is kept only as its hash, whose key is random.
#[derive(Clone, Default)]
pub struct KnownValues {
    /// The first owner of each needle. Few have further ones.
    needles: HashMap<u64, Owner>,
    further_owners: HashMap<u64, Vec<Owner>>,
    terms: Vec<(MatchKind, Boundary)>,
    /// The places of the terms that many needles share, which are all but an amount's.
    shared_terms: Vec<u32>,
    /// The lengths of the needles that begin with these bytes.
    lengths: HashMap<[u8; SHORTEST], Vec<usize>>,
    hasher: RandomState,
}

impl KnownValues {
    pub fn add(&mut self, entry: usize, needle: Needle) {
        let Some(prefix) = needle.text.as_bytes().first_chunk() else { return };
        let lengths = self.lengths.entry(*prefix).or_default();
        if !lengths.contains(&needle.text.len()) {
            lengths.push(needle.text.len());
        }
        let (key, terms) = (self.hasher.hash_one(needle.text.as_bytes()), (needle.meaning, needle.fit));
        if self.owners(key).all(|(_, meaning, fit)| (meaning, fit) != terms) {
            let owner = (entry as u32, self.place_of(terms));
            if *self.needles.entry(key).or_insert(owner) != owner {
                self.further_owners.entry(key).or_default().push(owner);
            }
        }
    }

    fn place_of(&mut self, terms: (MatchKind, Boundary)) -> u32 {
        self.shared_terms.iter().copied().find(|&place| self.terms[place as usize] == terms).unwrap_or_else(|| {
            let place = self.terms.len() as u32;
            self.terms.push(terms);
            self.shared_terms.extend((!matches!(terms.1, Boundary::Amount(_))).then_some(place));
            place
        })
    }

    fn owners(&self, key: u64) -> impl Iterator<Item = (usize, MatchKind, Boundary)> {
        let first = self.needles.get(&key);
        let further = first.and_then(|_| self.further_owners.get(&key)).into_iter().flatten();
        first.into_iter().chain(further).map(|&(entry, place)| {
            let (meaning, fit) = self.terms[place as usize];
            (entry as usize, meaning, fit)
        })
    }

    /// Every place where a known value stands. Hits may overlap.
    pub fn find(&self, text: &str) -> Vec<Hit> {
        if self.needles.is_empty() {
            return Vec::new();
        }
        let mut hits = self.find_plain(text);
        for range in encoded_words(text) {
            let inner = decodings(&text[range.clone()]).flat_map(|decoded| self.find_plain(&decoded));
            // Bytes that were never text spell three letters by chance.
            if let Some(hit) = inner.into_iter().find(|hit| hit.range.len() > SHORTEST + 1) {
                hits.push(Hit { range, entry: hit.entry, meaning: MatchKind::Fragment });
            }
        }
        hits
    }

    fn find_plain(&self, text: &str) -> Vec<Hit> {
        let folded = Folded::new(text);
        let bytes = folded.text.as_bytes();
        let mut hits = Vec::new();
        // Fragments that overlap are one, and it takes in the words that it touches.
        let mut fragments: Vec<(Range<usize>, usize)> = Vec::new();
        for start in 0..bytes.len() {
            let lengths = bytes[start..].first_chunk().and_then(|prefix| self.lengths.get(prefix));
            for place in lengths.into_iter().flatten().map(|length| start..start + length) {
                let owners =
                    bytes.get(place.clone()).into_iter().flat_map(|needle| self.owners(self.hasher.hash_one(needle)));
                let fitting = owners.filter(|(_, _, fit)| fit.holds(text, &folded, &place));
                let best = fitting
                    .min_by_key(|(_, meaning, _)| (*meaning != MatchKind::Whole, *meaning == MatchKind::Fragment));
                let Some((entry, meaning, _)) = best else { continue };
                match fragments.last_mut().filter(|(last, _)| start < last.end) {
                    _ if meaning != MatchKind::Fragment => {
                        hits.push(Hit { range: folded.source_range(place), entry, meaning })
                    }
                    Some((last, _)) if place.end > last.end => last.end = folded.word_end(place.end),
                    Some(_) => {}
                    None => fragments.push((folded.word_start(start)..folded.word_end(place.end), entry)),
                }
            }
        }
        let hit = |(place, entry)| Hit { range: folded.source_range(place), entry, meaning: MatchKind::Fragment };
        hits.extend(fragments.into_iter().map(hit));
        hits
    }
}

impl Boundary {
    fn holds(self, text: &str, folded: &Folded, place: &Range<usize>) -> bool {
        let edge = folded.edge(place.start).min(folded.edge(place.end));
        if self != Self::Anywhere && edge == Edge::None {
            return false;
        }
        let gaps = folded.gaps(place.clone());
        let source = folded.source_range(place.clone());
        let (before, found, after) = (&text[..source.start], &text[source.clone()], &text[source.end..]);
        match self {
            Self::Anywhere => true,
            Self::Word { gaps: most } => gaps <= most || (gaps + 1 == place.len() && gaps >= SHORTEST),
            Self::Alone => edge == Edge::Gap && gaps == 0,
            Self::Capitalised => {
                let is_subject = ["is", "was", "has", "had", "will", "said"]
                    .contains(&after.split_whitespace().next().unwrap_or_default());
                let opens_a_phrase = !is_subject
                    && !before.trim_end().ends_with(|c: char| c.is_alphanumeric() || c == ',')
                    && after.trim_start().starts_with(char::is_lowercase);
                gaps == 0 && found.starts_with(char::is_uppercase) && !opens_a_phrase
            }
            Self::Amount(value) => amount::stands_alone(before, found, after) && amount::parse(found) == Some(value),
        }
    }
}

/// Words that could be base64 or hexadecimal, and are no ordinary word.
fn encoded_words(text: &str) -> impl Iterator<Item = Range<usize>> {
    let in_alphabet = |byte: &u8| byte.is_ascii_alphanumeric() || b"+/_-".contains(byte);
    let mut start = 0;
    text.as_bytes().split(move |byte| !in_alphabet(byte)).filter_map(move |word| {
        let range = start..start + word.len();
        start = range.end + 1;
        let odd =
            word.len() >= SHORTEST_ENCODED && word[1..].iter().any(|b| b.is_ascii_digit() || b.is_ascii_uppercase());
        odd.then(|| range.start..range.end + text[range.end..].bytes().take(2).take_while(|&b| b == b'=').count())
    })
}

/// What a word would say if it, or its end, were base64 or hexadecimal.
fn decodings(word: &str) -> impl Iterator<Item = String> {
    const LENIENT: GeneralPurpose = GeneralPurpose::new(
        &base64::alphabet::STANDARD,
        GeneralPurposeConfig::new()
            .with_decode_allow_trailing_bits(true)
            .with_decode_padding_mode(DecodePaddingMode::Indifferent),
    );
    let standard = word.trim_end_matches('=').replace('-', "+").replace('_', "/");
    let base64 = (0..4).filter_map(move |skipped| {
        let rest = &standard[skipped..];
        LENIENT.decode(&rest[..rest.len() - usize::from(rest.len() % 4 == 1)]).ok()
    });
    let pairs = word.trim_start_matches("0x").as_bytes().chunks_exact(2);
    let hexadecimal: Option<Vec<u8>> =
        pairs.map(|pair| u8::from_str_radix(str::from_utf8(pair).ok()?, 16).ok()).collect();
    base64.chain(hexadecimal).map(|bytes| String::from_utf8_lossy(&bytes).into_owned())
}
