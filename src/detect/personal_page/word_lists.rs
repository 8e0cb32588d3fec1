//! The word lists of `assets/page/personal.txt`.

use std::collections::HashMap;
use std::sync::LazyLock;

use strum::{EnumIter, EnumString};

use crate::detect::entries;
use crate::detect::phrase_set::PhraseSet;
use crate::detect::text::tokens::Tokens;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, EnumIter, EnumString)]
#[strum(serialize_all = "snake_case")]
pub enum WordList {
    /// Only someone who is signed in is offered these.
    AccountControl,
    /// Heads of columns that hold someone's records.
    RecordHead,
    FirstPerson,
    ThirdPerson,
    BuyControl,
    /// Beside these, a sum is what the user holds or has paid.
    HoldingControl,
    /// Labels that name a person, a place or a trait only on a person's own page.
    NameLabel,
    PlaceLabel,
    /// A town is a mere place, but not under these.
    BirthplaceLabel,
    SensitiveLabel,
    SerialLabel,
    /// Labels of dates and years, other than of birth.
    PeriodLabel,
    /// Before a financial year.
    Period,
    /// Too short to be an age or the length of a pregnancy.
    Duration,
    LongDuration,
    Clock,
    Paging,
    /// Before a number that is part of a name: "Form 16".
    Numbered,
    /// Numbers in words that are too small to tell anything alone.
    Numeral,
    LargeNumeral,
    Scale,
    ClinicalUnit,
    /// Words that belong to the condition or medicine beside them.
    Qualifier,
    /// After a faith or caste, these make it part of a public name.
    Institution,
    PrivateFirm,
    /// The last word of a firm's name, where people work rather than shop.
    Trade,
    /// The last word of the name of a public body, scheme, holiday or station.
    PublicBody,
    /// After a name, these tell how its bearer is related.
    Kinship,
    /// Labels that in a sentence say what is wrong with someone.
    Complaint,
    Weekday,
    /// In a person's data, even an ordinary word after one of these is a name.
    NameTitle,
    /// Before a name, these tell someone's sex, age, faith or death.
    TellingTitle,
    /// What is to be done about an illness or a medicine, which tells nothing of which it is.
    CareStep,
    /// Under these, a date tells of a pregnancy or belongs to a card.
    PrivateDate,
    /// The last word of a row's name on a bill or a payslip.
    Charge,
    /// Near these, twelve digits are a transaction's and no person's.
    Reference,
}

static LISTS: LazyLock<HashMap<WordList, PhraseSet>> = LazyLock::new(|| {
    let sections = include_str!("../../../assets/page/personal.txt").split("\n[").skip(1);
    let list = |section: &str| {
        let (name, phrases) = section.split_once(']')?;
        Some((name.parse().ok()?, entries(phrases).collect()))
    };
    sections.map(|section| list(section).expect("each section is named after a list")).collect()
});

impl WordList {
    /// The end of the longest of its phrases at `at`.
    pub fn at(self, text: &Tokens, at: usize) -> Option<usize> {
        LISTS[&self].at(text, at)
    }

    /// The start of the longest of its phrases that ends just before `end`.
    pub fn before(self, text: &Tokens, end: usize) -> Option<usize> {
        (end.saturating_sub(3)..end).find(|&start| self.at(text, start) == Some(end))
    }

    pub fn is_in(self, text: &Tokens) -> bool {
        (0..text.len()).any(|at| self.at(text, at).is_some())
    }

    /// Whether one of its phrases is all that the text says.
    pub fn is_all(self, text: &Tokens) -> bool {
        let start = (0..text.len()).find(|&at| text[at].is_alphanumeric());
        start
            .and_then(|at| self.at(text, at))
            .is_some_and(|end| (end..text.len()).all(|at| !text[at].is_alphanumeric()))
    }
}
