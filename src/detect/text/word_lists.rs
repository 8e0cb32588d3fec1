//! The word lists of `assets/words/`, as one sorted table of phrases.

use std::ops::BitOr;
use std::sync::LazyLock;

use strum::{EnumIter, EnumString, IntoEnumIterator};
use unicode_normalization::UnicodeNormalization;

use crate::protocol::Category;

macro_rules! lists {
    ($($language:literal)*) => {
        [$(include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/assets/words/", $language, ".txt"))),*]
    };
}

const LISTS: [&str; 22] = lists!("en" "hi" "bn" "gu" "kn" "ml" "mr" "or" "pa" "ta" "te" "ur" "ar" "de" "es" "fr" "it" "nl" "pl" "pt" "ru" "sv");

/// What a phrase can mean: one section of a word list. Those up to `Role` are kinds of label, the strongest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumIter, EnumString)]
#[strum(serialize_all = "snake_case")]
pub enum WordClass {
    Password,
    /// One-time codes, PINs and CVVs.
    Passcode,
    Key,
    Name,
    Email,
    Phone,
    Address,
    Postcode,
    /// Part of an address in a form, and a mere place elsewhere.
    Town,
    Dob,
    Username,
    Amount,
    /// Labels that mean money only where the figure looks like money: "due", "sent".
    Payment,
    Pan,
    Aadhaar,
    Ssn,
    Passport,
    Card,
    Account,
    Iban,
    Upi,
    Ip,
    Id,
    Sensitive,
    /// Labels whose values are nobody's: price, version.
    Public,
    Search,
    /// Kinds of people. Their names and numbers are personal.
    Role,
    /// Kinds of things. Their names and numbers are not.
    Thing,
    /// "Number", "no.", "code".
    Numbering,
    /// Words that leave a label's meaning as it is.
    Filler,
    /// Words that end the part of a label that says what it is: "name *as per* Aadhaar".
    Divider,
    /// Between a label and its value in a statement: "is".
    Link,
    /// Between a label and its value in a command: "to".
    Towards,
    Mine,
    Theirs,
    /// Personal pronouns.
    Person,
    /// Verbs that give a field a new value.
    Change,
    /// Verbs that fill a field in.
    Enter,
    Honorific,
    /// Phrases that a name tends to follow.
    Greeting,
    /// Lower-case words inside a name.
    Particle,
    /// Function words, which end a value.
    Stop,
    /// Words of an interface, which are no values.
    Plain,
    Month,
    Currency,
    /// Multipliers of a person's money.
    Scale,
    /// After a street's name: "Road".
    Street,
    /// Before a street's name: "Rue".
    StreetFirst,
    /// The end of a street's name that is one word: "-straße".
    StreetEnding,
    /// Before the number of a dwelling: "Flat".
    Unit,
    /// Other words inside an address.
    AddressPart,
    /// Conditions, faiths, castes and the like.
    Trait,
    /// Before a sum that is on offer: "up to".
    Offer,
    /// Ways to send money, which open the lines of a bank statement.
    Remittance,
    /// Sites whose paths name their users.
    ProfileSite,
    MailHost,
    /// Of Indian vehicle and licence numbers.
    StateCode,
}

impl WordClass {
    pub fn category(self) -> Option<Category> {
        Some(match self {
            Self::Password | Self::Passcode | Self::Key => Category::Secret,
            Self::Name | Self::Role => Category::Name,
            Self::Email => Category::Email,
            Self::Phone => Category::Phone,
            Self::Address | Self::Postcode | Self::Town => Category::Address,
            Self::Dob => Category::Dob,
            Self::Username => Category::Username,
            Self::Amount | Self::Payment => Category::Amount,
            Self::Pan => Category::Pan,
            Self::Aadhaar => Category::Aadhaar,
            Self::Ssn => Category::Ssn,
            Self::Passport => Category::Passport,
            Self::Card => Category::Card,
            Self::Account => Category::Account,
            Self::Iban => Category::Iban,
            Self::Upi => Category::Upi,
            Self::Ip => Category::Ip,
            Self::Id => Category::Id,
            Self::Sensitive => Category::Sensitive,
            _ => return None,
        })
    }
}

/// A set of terms.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct WordClasses(u64);

impl WordClasses {
    pub const NONE: Self = Self(0);
    pub const ANY: Self = Self(u64::MAX);
    pub const SECRETS: Self = Self::through(WordClass::Key);
    /// Labels of personal values.
    pub const PERSONAL: Self = Self::through(WordClass::Sensitive);
    pub const LABELS: Self = Self::through(WordClass::Role);

    const fn through(last: WordClass) -> Self {
        Self((2 << last as u64) - 1)
    }

    pub fn has(self, any: impl Into<Self>) -> bool {
        self.0 & any.into().0 != 0
    }

    /// The strongest kind of label among them.
    pub fn kind(self) -> Option<WordClass> {
        WordClass::iter().nth((self.0 & Self::LABELS.0).trailing_zeros() as usize)
    }
}

impl From<WordClass> for WordClasses {
    fn from(term: WordClass) -> Self {
        Self(1 << term as u64)
    }
}

impl<T: Into<WordClasses>> BitOr<T> for WordClasses {
    type Output = Self;

    fn bitor(self, other: T) -> Self {
        Self(self.0 | other.into().0)
    }
}

impl<T: Into<WordClasses>> BitOr<T> for WordClass {
    type Output = WordClasses;

    fn bitor(self, other: T) -> WordClasses {
        WordClasses::from(self) | other
    }
}

static PHRASES: LazyLock<Vec<(String, WordClasses)>> = LazyLock::new(|| {
    let (mut phrases, mut terms) = (Vec::new(), WordClasses::NONE);
    for line in LISTS.iter().flat_map(|list| list.lines()).filter(|line| !line.is_empty() && !line.starts_with('#')) {
        match line.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')) {
            Some(section) => terms = section.parse::<WordClass>().expect("each section is named after a term").into(),
            None => phrases.extend(line.split(", ").map(|phrase| (key(phrase), terms))),
        }
    }
    phrases.sort_unstable_by(|a, b| a.0.cmp(&b.0));
    phrases.dedup_by(|later, kept| {
        let same = later.0 == kept.0;
        if same {
            kept.1 = kept.1 | later.1;
        }
        same
    });
    phrases
});

/// What a key means, and whether it is the start of a longer one.
pub fn look_up(key: &str) -> (WordClasses, bool) {
    let (terms, next) = match PHRASES.binary_search_by(|(phrase, _)| phrase.as_str().cmp(key)) {
        Ok(at) => (PHRASES[at].1, at + 1),
        Err(at) => (WordClasses::NONE, at),
    };
    (terms, PHRASES.get(next).is_some_and(|(phrase, _)| phrase.starts_with(key)))
}

fn key(phrase: &str) -> String {
    let mut key = String::with_capacity(phrase.len());
    push_key(&mut key, phrase);
    key
}

/// Appends `text` without its case, Latin accents, spaces and joining marks.
pub fn push_key(key: &mut String, text: &str) {
    let mut push = |c: char| match c {
        ' ' | '-' | '_' | '.' | '\u{300}'..='\u{36F}' => {}
        // Writers of Devanagari drop the nukta and mix the two nasal marks.
        '\u{93C}' => {}
        '\u{901}' => key.push('\u{902}'),
        'ß' => key.push_str("ss"),
        _ if c.is_ascii() => key.push(c.to_ascii_lowercase()),
        _ => key.extend(c.to_lowercase()),
    };
    if text.is_ascii() { text.chars().for_each(push) } else { text.nfd().for_each(&mut push) }
}
