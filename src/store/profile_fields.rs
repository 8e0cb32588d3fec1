//! What a profile can hold about a person, and the one spelling in which each value is kept.

use std::collections::BTreeMap;

use chrono::NaiveDate;
use serde::{Deserialize, Serialize};
use strum::{Display, EnumIter, IntoEnumIterator, IntoStaticStr};

use crate::detect::text::{Normalised, label_category};
use crate::language::tr;
use crate::protocol::Category;
use crate::sanitize::{Owner, ProfileValue, date_readings, same_choices};

const LONGEST_VALUE: usize = 300;
/// A shorter value would be hidden all over every page.
const SHORTEST_VALUE: usize = 3;
pub const LONGEST_LABEL: usize = 60;
const DATE_IN_WORDS: &str = "%-d %B %Y";

pub type ProfileFields = BTreeMap<FieldName, String>;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(untagged)]
pub enum Person {
    Relative(Relation),
    /// Under any name that the user likes.
    Named(String),
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(untagged)]
pub enum FieldName {
    Known(ProfileField),
    /// The user's own label, such as that of a second account.
    Own(String),
}

/// The planner is told these words, so they are a list and not free text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, Display, EnumIter)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Relation {
    Me,
    Spouse,
    Mother,
    Father,
    Son,
    SecondSon,
    ThirdSon,
    Daughter,
    SecondDaughter,
    ThirdDaughter,
    Brother,
    Sister,
    Grandmother,
    Grandfather,
    MotherInLaw,
    FatherInLaw,
    Guardian,
}

/// The static string is the label that the planner reads.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, EnumIter, IntoStaticStr)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "title_case")]
pub enum ProfileField {
    Name,
    #[strum(serialize = "Name in a second script")]
    LocalName,
    Gender,
    DateOfBirth,
    Email,
    Phone,
    Address,
    District,
    Aadhaar,
    #[strum(serialize = "PAN")]
    Pan,
    Passport,
    #[strum(serialize = "Voter ID")]
    VoterId,
    DrivingLicence,
    #[strum(serialize = "Health ID (ABHA)")]
    HealthId,
    BankAccount,
    #[strum(serialize = "UPI ID")]
    Upi,
}

/// Why a typed value cannot be kept as it is.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct InvalidField {
    pub kind: FieldName,
    #[serde(rename = "message", serialize_with = "in_words")]
    #[cfg_attr(test, ts(type = "string"))]
    pub fault: FieldFault,
    /// For an ambiguous date, what it may mean.
    pub readings: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum FieldFault {
    #[error("{}", tr!("field-too-long"))]
    TooLong,
    #[error("{}", tr!("field-too-short"))]
    TooShort,
    #[error("{}", tr!("field-not-an-address"))]
    NotAnAddress,
    #[error("{}", tr!("field-not-a-phone"))]
    NotAPhone,
    #[error("{}", tr!("field-not-an-aadhaar"))]
    NotAnAadhaar,
    #[error("{}", tr!("field-not-a-pan"))]
    NotAPan,
    #[error("{}", tr!("field-not-a-date"))]
    NotADate,
    #[error("{}", tr!("field-ambiguous-date"))]
    AmbiguousDate,
    #[error("{}", tr!("field-bad-label", most = LONGEST_LABEL))]
    BadLabel,
    #[error("{}", tr!("field-secret"))]
    Secret,
}

fn in_words<S: serde::Serializer>(fault: &FieldFault, out: S) -> Result<S::Ok, S::Error> {
    out.collect_str(fault)
}

impl Relation {
    /// The gender that the word itself gives, and the title that is usual with it.
    pub fn implies(self) -> Option<(&'static str, &'static str)> {
        use Relation::*;
        match self {
            Mother | Grandmother | MotherInLaw => Some(("Female", "Mrs")),
            Daughter | SecondDaughter | ThirdDaughter | Sister => Some(("Female", "Ms")),
            Father | Grandfather | FatherInLaw | Son | SecondSon | ThirdSon | Brother => Some(("Male", "Mr")),
            Me | Spouse | Guardian => None,
        }
    }
}

impl Person {
    pub fn owner(&self) -> Owner {
        match self {
            Self::Relative(relation) => Owner::Relative(relation.to_string()),
            Self::Named(name) => Owner::Named(name.clone()),
        }
    }

    /// A relation in any spelling is that relation. `None` for a name that is too short or too long.
    pub fn as_typed(typed: &str) -> Option<Self> {
        let name = single_spaced(typed);
        let relation = Relation::iter().find(|relation| relation.to_string() == name.to_lowercase().replace(' ', "-"));
        let fits = (SHORTEST_VALUE..=LONGEST_LABEL).contains(&name.chars().count());
        relation.map(Self::Relative).or(fits.then_some(Self::Named(name)))
    }
}

impl FieldName {
    /// What the planner reads.
    pub fn label(&self) -> &str {
        match self {
            Self::Known(kind) => kind.into(),
            Self::Own(label) => label,
        }
    }

    pub fn value_of(&self, owner: Owner, kept: &str) -> ProfileValue {
        let (category, value) = match self {
            Self::Known(kind) => (kind.category(), kind.for_forms(kept)),
            Self::Own(label) => {
                let is_code = |category: &Category| matches!(category, Category::Account | Category::Id);
                (label_category(label).filter(is_code).unwrap_or(Category::Private), kept.into())
            }
        };
        let is_distinctive = !matches!(self, Self::Known(ProfileField::Gender | ProfileField::District))
            && value.chars().count() >= SHORTEST_VALUE;
        ProfileValue { owner, label: self.label().into(), category, value: value.into(), is_distinctive }
    }

    fn tidy(&self, typed: &str) -> Result<(Self, String), InvalidField> {
        let invalid = |fault| InvalidField { kind: self.clone(), fault, readings: Vec::new() };
        let label = single_spaced(self.label().trim_matches([':', '*', ' ']));
        let is_meant = |kind: &ProfileField| {
            [<&str>::from(kind), &tr!(&format!("kind-{}", serde_json::json!(kind).as_str().unwrap_or_default()))]
                .iter()
                .any(|own| own.to_lowercase() == label.to_lowercase())
        };
        if let Some(kind) = ProfileField::iter().find(is_meant) {
            let value = kind.tidy(typed).map_err(|fault| InvalidField { kind: self.clone(), ..fault })?;
            return Ok((Self::Known(kind), value));
        }
        match label_category(&label) {
            _ if !(1..=LONGEST_LABEL).contains(&label.chars().count()) => Err(invalid(FieldFault::BadLabel)),
            Some(Category::Secret | Category::Card) => Err(invalid(FieldFault::Secret)),
            _ if typed.chars().count() > LONGEST_VALUE => Err(invalid(FieldFault::TooLong)),
            _ => Ok((Self::Own(label), single_spaced(typed))),
        }
    }
}

impl ProfileField {
    pub fn fault_in(self, typed: &str) -> Option<FieldFault> {
        self.tidy(typed).err().map(|invalid| invalid.fault)
    }

    pub fn category(self) -> Category {
        match self {
            Self::Name | Self::LocalName => Category::Name,
            Self::Gender | Self::District => Category::Private,
            Self::DateOfBirth => Category::Dob,
            Self::Email => Category::Email,
            Self::Phone => Category::Phone,
            Self::Address => Category::Address,
            Self::Aadhaar => Category::Aadhaar,
            Self::Pan => Category::Pan,
            Self::Passport => Category::Passport,
            Self::VoterId | Self::DrivingLicence | Self::HealthId => Category::Id,
            Self::BankAccount => Category::Account,
            Self::Upi => Category::Upi,
        }
    }

    /// A kept value as it goes into a field that asks for no format of its own.
    pub fn for_forms(self, kept: &str) -> String {
        let date = NaiveDate::parse_from_str(kept, DATE_IN_WORDS).ok().filter(|_| self == Self::DateOfBirth);
        date.map_or_else(|| kept.into(), |date| date.format("%d/%m/%Y").to_string())
    }

    fn tidy(self, typed: &str) -> Result<String, InvalidField> {
        let invalid = |fault| InvalidField { kind: FieldName::Known(self), fault, readings: Vec::new() };
        if typed.chars().count() > LONGEST_VALUE {
            return Err(invalid(FieldFault::TooLong));
        }
        let plain = Normalised::new(typed).text;
        let code: String = plain.chars().filter(|c| c.is_alphanumeric()).collect::<String>().to_uppercase();
        let shape: String = code.chars().map(|c| if c.is_ascii_digit() { '9' } else { 'A' }).collect();
        let is_number =
            |lengths: std::ops::RangeInclusive<usize>| !shape.contains('A') && lengths.contains(&code.len());
        let checked = |fits: bool, value: String, fault| fits.then_some(value).ok_or_else(|| invalid(fault));
        let value = match self {
            // Joiners belong to the spelling of Indian names, so these are not normalised.
            Self::Name | Self::LocalName | Self::District => single_spaced(typed),
            Self::Gender => {
                let is_meant =
                    |gender: &&str| same_choices(&single_spaced(typed)).any(|same| same.eq_ignore_ascii_case(gender));
                ["Female", "Male", "Transgender"].into_iter().find(is_meant).map_or(single_spaced(typed), String::from)
            }
            Self::Address => {
                let lines = typed.lines().map(|line| single_spaced(line).trim_matches([',', ' ']).to_owned());
                lines.filter(|line| !line.is_empty()).collect::<Vec<_>>().join(", ")
            }
            Self::DateOfBirth => return self.tidy_date(&plain),
            Self::Email | Self::Upi => {
                let address = plain.split_whitespace().collect::<String>().to_lowercase();
                let address = address.trim_matches(['<', '>']).trim_start_matches("mailto:");
                let fits = matches!(address.split('@').collect::<Vec<_>>()[..], [name, host] if !name.is_empty()
                    && !host.is_empty() && (self == Self::Upi || host.contains('.')));
                checked(fits, address.into(), FieldFault::NotAnAddress)?
            }
            Self::Phone => {
                let plus = if plain.trim_start_matches(['(', ' ']).starts_with('+') { "+" } else { "" };
                checked(is_number(7..=15), format!("{plus}{code}"), FieldFault::NotAPhone)?
            }
            Self::Aadhaar => {
                let fits = is_number(12..=12) && verhoeff::validate(code.as_str());
                checked(fits, code, FieldFault::NotAnAadhaar)?
            }
            Self::Pan => checked(shape == "AAAAA9999A", code, FieldFault::NotAPan)?,
            Self::Passport | Self::VoterId | Self::DrivingLicence | Self::HealthId | Self::BankAccount => code,
        };
        checked(value.chars().count() >= SHORTEST_VALUE, value, FieldFault::TooShort)
    }

    fn tidy_date(self, typed: &str) -> Result<String, InvalidField> {
        let mut readings: Vec<_> =
            date_readings(typed).iter().map(|day| day.format(DATE_IN_WORDS).to_string()).collect();
        let fault = match readings.len() {
            0 => FieldFault::NotADate,
            1 => return Ok(readings.remove(0)),
            _ => FieldFault::AmbiguousDate,
        };
        Err(InvalidField { kind: FieldName::Known(self), fault, readings })
    }
}

/// Leaves out what is blank, and names every value that does not fit.
pub fn tidied(typed: &ProfileFields) -> Result<ProfileFields, Vec<InvalidField>> {
    let (mut details, mut invalid_fields) = (ProfileFields::new(), Vec::new());
    for (kind, value) in typed.iter().filter(|(_, value)| !single_spaced(value).is_empty()) {
        match kind.tidy(value) {
            Ok((kind, value)) => {
                details.insert(kind, value);
            }
            Err(invalid) => invalid_fields.push(invalid),
        }
    }
    if invalid_fields.is_empty() { Ok(details) } else { Err(invalid_fields) }
}

fn single_spaced(text: &str) -> String {
    let shown = text.replace(['\u{200b}', '\u{200e}', '\u{200f}', '\u{feff}', '\u{ad}'], "");
    shown.split_whitespace().collect::<Vec<_>>().join(" ")
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn a_value_is_kept_in_one_spelling_however_it_is_typed() {
        for (kind, kept, spellings) in [
            (ProfileField::Name, "Meera Nair", "  Meera\u{a0} Nair\n|\u{feff}Meera Nair\u{200b}"),
            (ProfileField::Pan, "ABCPE1234F", "abcpe 1234 f|ABCPE-1234-F|ＡＢＣＰＥ１２３４Ｆ"),
            (ProfileField::Aadhaar, "234123412346", "2341 2341 2346|2341–2341–2346|२३४१ २३४१ २३४६"),
            (ProfileField::Phone, "+919876501234", "+91 98765-01234|(+91) 98765 01234|\u{202a}+91 98765 01234\u{202c}"),
            (
                ProfileField::Email,
                "meera@mail.example",
                " Meera@Mail.Example |<meera@mail.example>|mailto:meera@mail.example",
            ),
            (ProfileField::Address, "4 Lake Road, Kochi 682001", "4 Lake Road,\r\n\r\nKochi  682001\n"),
            (ProfileField::DateOfBirth, "24 March 1961", "24/03/1961|3-24-1961|1961-03-24|24th mar, 1961|२४ मार्च १९६१"),
            (ProfileField::DateOfBirth, "4 March 1961", "1961-03-04|March 4, 1961|04-Mar-61"),
            (ProfileField::DateOfBirth, "3 March 1961", "03.03.1961"),
        ] {
            for typed in spellings.split('|') {
                assert_eq!(kind.tidy(typed).as_deref(), Ok(kept), "{typed:?}");
            }
        }
        assert_eq!(ProfileField::DateOfBirth.for_forms("4 March 1961"), "04/03/1961");
    }

    #[test]
    fn an_ambiguous_date_is_asked_about_and_each_misfit_is_named() {
        let typed = [
            (ProfileField::Name, " "),
            (ProfileField::DateOfBirth, "04/03/1961"),
            (ProfileField::Aadhaar, "2341 2341 2347"),
        ];
        let invalid_fields =
            tidied(&typed.map(|(kind, value)| (FieldName::Known(kind), value.into())).into()).unwrap_err();
        assert_eq!(
            invalid_fields.iter().map(|invalid| invalid.kind.clone()).collect::<Vec<_>>(),
            [ProfileField::DateOfBirth, ProfileField::Aadhaar].map(FieldName::Known)
        );
        assert_eq!(invalid_fields[0].readings, ["4 March 1961", "3 April 1961"]);
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: proptest::test_runner::RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

        #[test]
        fn a_kept_value_can_be_saved_again_unchanged(typed in "[0-9 /+-]{6,16}|[a-zA-Z@. ,\nक-ह]{0,20}") {
            for kind in ProfileField::iter() {
                if let Ok(kept) = kind.tidy(&typed) {
                    prop_assert_eq!(kind.tidy(&kept), Ok(kept));
                }
            }
        }
    }
}
