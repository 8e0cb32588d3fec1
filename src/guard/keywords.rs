//! Reads a control's name for what it does. The words are data, in `assets/consequences.toml`.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::LazyLock;

use serde::{Deserialize, Deserializer};

use super::approval_reasons::Consequence;
use crate::detect::text::Normalised;

pub static WORDS: LazyLock<Keywords> =
    LazyLock::new(|| toml::from_str(include_str!("../../assets/consequences.toml")).expect("a test reads this list"));

#[derive(Deserialize)]
pub struct Keywords {
    shows_after: Phrases,
    shows_before: Phrases,
    also_nouns: Phrases,
    pub agrees: Phrases,
    pub assents: Phrases,
    pub refusals: Phrases,
    pub harmless: Phrases,
    pub foretells: Phrases,
    pub losses: Phrases,
    pub warnings: Phrases,
    pub currencies: Phrases,
    pub successes: Phrases,
    pub thanks: Phrases,
    pub failures: Phrases,
    pub opens_a_failure: Phrases,
    pub sign_ins: Phrases,
    pub acknowledges: Phrases,
    pub harmless_icons: Phrases,
    pub crosses: Phrases,
    pub closes: Phrases,
    pub saves: Phrases,
    pub views: Phrases,
    pub settings: Phrases,
    pub requests: Phrases,
    pub messages: Phrases,
    pub safeguards: Phrases,
    pub requests_code: Phrases,
    pub captcha: Phrases,
    consequences: BTreeMap<Consequence, Phrases>,
    icons: BTreeMap<Consequence, Phrases>,
    glyphs: BTreeMap<Consequence, String>,
    verbs: BTreeMap<Consequence, Phrases>,
}

pub struct Phrases(Vec<Phrase>);

struct Phrase {
    words: Vec<String>,
    any_ending: bool,
}

impl<'de> Deserialize<'de> for Phrases {
    fn deserialize<D: Deserializer<'de>>(list: D) -> Result<Self, D::Error> {
        let phrase = |text: &str| Phrase { words: words_of(text), any_ending: text.trim().ends_with('*') };
        Ok(Self(String::deserialize(list)?.split(',').map(phrase).collect()))
    }
}

/// Chinese and Japanese have no spaces, so there each character counts as a word.
fn words_of(text: &str) -> Vec<String> {
    let mut spaced = String::new();
    for letter in Normalised::new(text).text.to_lowercase().chars() {
        match letter {
            '\u{3040}'..='\u{9fff}' => spaced.extend([' ', letter, ' ']),
            '।' => spaced.push(' '),
            _ if letter.is_alphanumeric() || unicode_normalization::char::is_combining_mark(letter) => {
                spaced.push(letter);
            }
            _ => spaced.push(' '),
        }
    }
    spaced.split_whitespace().map(String::from).collect()
}

impl Phrases {
    fn places<'a>(&'a self, words: &'a [String]) -> impl Iterator<Item = Range<usize>> + 'a {
        self.0.iter().flat_map(move |phrase| {
            let length = phrase.words.len();
            let same = move |(word, wanted): (&String, &String)| {
                if phrase.any_ending { word.starts_with(wanted) } else { word == wanted }
            };
            let windows = words.windows(length).enumerate();
            windows.filter(move |(_, run)| run.iter().zip(&phrase.words).all(same)).map(move |(at, _)| at..at + length)
        })
    }

    pub fn begin(&self, text: &str) -> bool {
        self.places(&words_of(text)).any(|place| place.start == 0)
    }

    pub fn occur_in(&self, text: &str) -> bool {
        self.places(&words_of(text)).next().is_some()
    }
}

fn first_in(lists: &BTreeMap<Consequence, Phrases>, text: &str) -> Option<Consequence> {
    lists.iter().find(|(_, phrases)| phrases.occur_in(text)).map(|(consequence, _)| *consequence)
}

pub fn split_camel_case(code: &str) -> String {
    let mut spaced = String::new();
    for letter in code.chars() {
        spaced.extend((letter.is_uppercase() && spaced.ends_with(char::is_lowercase)).then_some(' '));
        spaced.push(letter);
    }
    spaced
}

impl Keywords {
    /// By the words that the markup has for an icon.
    pub fn icon(&self, words: &str) -> Option<Consequence> {
        first_in(&self.icons, words)
    }

    pub fn glyph(&self, name: &str) -> Option<Consequence> {
        let is_in = |glyphs: &str| name.chars().any(|glyph| glyph != ' ' && glyphs.contains(glyph));
        self.glyphs.iter().find(|(_, glyphs)| is_in(glyphs)).map(|(consequence, _)| *consequence)
    }

    /// By the words of an address or a script, where "order" and "post" are nouns.
    pub fn verb(&self, code: &str) -> Option<Consequence> {
        first_in(&self.verbs, &split_camel_case(code))
    }

    /// What a control of this name does.
    pub fn consequence(&self, name: &str) -> Option<Consequence> {
        let words = words_of(name);
        let joins_two = words.iter().any(|word| word == "and") || name.contains('&');
        let only_shows = |place: &Range<usize>| {
            let opens = place.start > 0 && self.shows_before.places(&words[..1]).next().is_some();
            let follows = self.shows_after.places(&words[place.end..]).any(|noun| noun.start == 0);
            // "Order history" shows something, but "Delete history" and "Send receipt" do not.
            let noun = self.also_nouns.places(&words[place.clone()]).next().is_some();
            !joins_two && (opens || (follows && noun))
        };
        let does = |phrases: &Phrases| phrases.places(&words).any(|place| !only_shows(&place));
        self.consequences.iter().find(|(_, phrases)| does(phrases)).map(|(consequence, _)| *consequence)
    }
}

#[cfg(test)]
mod tests {
    use super::WORDS;

    #[test]
    fn names_that_do_something() {
        let names = "Pay now|PAY ₹500|Place order|Delete history|Send receipt|View and pay|Close my account|Ｐａｙ|\
            De\u{200b}lete|भुगतान करें|செலுத்துங்கள்|টাকা পাঠান|Jetzt kaufen|Supprimer le compte|立即支付|Turn off alerts";
        for name in names.split('|') {
            assert!(WORDS.consequence(name).is_some(), "{name}");
        }
    }

    #[test]
    fn names_that_only_show_something() {
        let names = "Order history|Track order|Payments|Bookmarks|Display|Sent|Next page|Cancel|Close|Sort order|\
            How to pay|Transfer status|भुगतान इतिहास|Postcode";
        for name in names.split('|') {
            assert_eq!(WORDS.consequence(name), None, "{name}");
        }
    }
}
