//! Words as the rules compare them: lower case, stemmed, synonyms made one, and small words dropped.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use regex::Regex;

use crate::protocol::Category;

const SMALL: &str = "a an the my me our your his her their its this that these those it i we you of for to in into on at \
    from by with as and or is are be was s please kindly enter here field box button link tab option menu page section \
    dropdown checkbox labelled labeled required optional number no num value should will would want like also just";

/// The first of each line stands for the others. Longer phrases are matched first.
const SYNONYMS: &str = "\
    firstname, first name, given name, forename, पहला नाम
    lastname, last name, family name, surname, उपनाम
    middlename, middle name
    name, full name, named, called, नाम
    username, user name, user id, login id, login name
    email, e mail, email address, e mail address, email id, e mail id, mail id, mail, ईमेल
    phone, mobile, mobile phone, telephone, cell, cell phone, tel, contact number, contact no, मोबाइल
    dob, date of birth, birth date, birthdate, birthday, born, d o b, जन्म तिथि
    postcode, pin code, pincode, postal code, post code, zip, zip code, पिन कोड
    aadhaar, aadhar, adhaar, uid, आधार
    pan, permanent account number, पैन
    ssn, social security
    upi, vpa
    address, पता
    city, town
    state, province, राज्य
    district, जिला, ज़िला
    line1, line 1
    line2, line 2
    day, dd
    month, mm
    year, yyyy, yy
    gender, sex, लिंग
    company, organisation, organization, employer, firm, business
    spouse, husband, wife
    message, comment, saying, remark, remarks, note, enquiry, query
    title, titled, subject
    reason, because, why
    quantity, qty
    terms, terms and conditions, conditions, declaration, declare, agree, consent, certify, accept
    edit, change, modify, update, amend, correct, correction, fix
    search, find, look up, lookup, look for, track, locate, खोजें
    apply, application
    register, registration, sign up, signup, enrol, enroll, create account, create an account
    login, log in, sign in, signin
    logout, log out, sign out, signout
    delete, remove
    add, create, new
    pay, payment
    confirm, re enter, reenter, retype, re type, repeat, again
    next, continue, proceed, आगे
    submit, जमा, सबमिट
    settings, preferences
    otp, one time code, one time password, one time pin, verification code, ओटीपी
    captcha, recaptcha, hcaptcha, not a robot";

/// The words that name each kind of personal data, more telling ones first.
const KINDS: [(Category, &str); 15] = [
    (Category::Email, "email"),
    (Category::Username, "username"),
    (Category::Phone, "phone"),
    (Category::Dob, "dob"),
    (Category::Pan, "pan"),
    (Category::Aadhaar, "aadhaar"),
    (Category::Ssn, "ssn"),
    (Category::Passport, "passport"),
    (Category::Iban, "iban"),
    (Category::Upi, "upi"),
    (Category::Ip, "ip"),
    (Category::Name, "name firstname middlename lastname"),
    (Category::Address, "address postcode street line1 line2 city"),
    (Category::Amount, "amount income salary balance"),
    (Category::Account, "account"),
];

static PLACEHOLDER: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"\b([A-Z]+)_\d+(?:\.[a-z]+\d*)?\b").unwrap());

static PHRASES: LazyLock<Vec<(Vec<String>, String)>> = LazyLock::new(|| {
    let lines = SYNONYMS.lines().map(|line| line.trim().split(", ").collect::<Vec<_>>());
    let mut phrases: Vec<(Vec<_>, _)> = lines
        .flat_map(|line| {
            line.iter().map(|phrase| (phrase.split(' ').map(stem).collect(), stem(line[0]))).collect::<Vec<_>>()
        })
        .collect();
    phrases.sort_by_key(|(phrase, _)| std::cmp::Reverse(phrase.len()));
    phrases
});

#[derive(Clone, Debug, Default, PartialEq)]
pub struct WordSet(BTreeSet<String>);

impl WordSet {
    pub fn of(text: &str) -> Self {
        let lowered = text.to_lowercase();
        let apart = |c: char| !(c.is_alphanumeric() || c == '_' || ('\u{900}'..='\u{dff}').contains(&c));
        let written: Vec<_> = lowered.split(apart).filter(|word| !word.is_empty()).collect();
        let stems: Vec<_> = written.iter().map(|word| stem(word)).collect();
        let (mut words, mut at) = (BTreeSet::new(), 0);
        while at < stems.len() {
            if let Some((phrase, meaning)) = PHRASES.iter().find(|(phrase, _)| stems[at..].starts_with(phrase)) {
                words.insert(meaning.clone());
                at += phrase.len();
            } else {
                words.extend((!listed(SMALL, written[at])).then(|| stems[at].clone()));
                at += 1;
            }
        }
        Self(words)
    }

    /// Like `of`, but a text of nothing but small words ("No", "A") keeps them.
    pub fn of_choice(text: &str) -> Self {
        let words = Self::of(text);
        if words.is_empty() { Self(text.split_whitespace().map(str::to_lowercase).collect()) } else { words }
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Whether it holds any of these words, each given as the first of its synonyms.
    pub fn has(&self, any: &str) -> bool {
        any.split_whitespace().any(|word| self.0.contains(&stem(word)))
    }

    pub fn only(&self, kept: &str) -> Self {
        Self(kept.split_whitespace().map(stem).filter(|word| self.0.contains(word)).collect())
    }

    pub fn except(&self, dropped: &str) -> Self {
        self.without(&self.only(dropped))
    }

    pub fn with(&self, other: &Self) -> Self {
        Self(&self.0 | &other.0)
    }

    pub fn without(&self, other: &Self) -> Self {
        Self(&self.0 - &other.0)
    }

    pub fn shared(&self, other: &Self) -> usize {
        self.0.intersection(&other.0).count()
    }

    /// The share of these words that `other` holds.
    pub fn share_in(&self, other: &Self) -> f32 {
        self.shared(other) as f32 / self.len().max(1) as f32
    }

    pub fn all_in(&self, other: &Self) -> bool {
        !self.is_empty() && self.0.is_subset(&other.0)
    }

    /// 1 for the same words, 0 for none in common, and above a half where one holds the other.
    pub fn likeness(&self, other: &Self) -> f32 {
        (self.share_in(other) + other.share_in(self)) / 2.0
    }

    /// The words that pick out one record: placeholders, and whatever else holds a digit.
    pub fn identifiers(&self) -> Self {
        Self(self.0.iter().filter(|word| word.contains(|c: char| c.is_ascii_digit())).cloned().collect())
    }

    /// The kind of personal data that a label asks for.
    pub fn kind(&self) -> Option<Category> {
        KINDS.iter().find(|(_, words)| self.has(words)).map(|(category, _)| *category)
    }

    /// Without the words that only name `category`.
    pub fn beyond_kind(&self, category: Category) -> Self {
        KINDS.iter().find(|(kind, _)| *kind == category).map_or(self.clone(), |(_, words)| self.except(words))
    }
}

fn stem(word: &str) -> String {
    let mut stem = word;
    for endings in [&["ies", "s"][..], &["ing", "ed", "ion", "e", "y"]] {
        let shorter = endings.iter().filter_map(|ending| stem.strip_suffix(ending)).find(|rest| rest.len() >= 3);
        stem = shorter.filter(|_| !stem.ends_with("ss")).unwrap_or(stem);
    }
    stem.into()
}

/// Whether a word, as written, is one of a list parted by spaces.
pub fn listed(list: &str, word: &str) -> bool {
    list.split_whitespace().any(|entry| entry.eq_ignore_ascii_case(word))
}

/// Each placeholder in a text, with its part if it names one.
pub fn placeholders(text: &str) -> impl Iterator<Item = (&str, Category)> {
    PLACEHOLDER.captures_iter(text).filter_map(|found| Some((found.get(0)?.as_str(), found[1].parse().ok()?)))
}

/// The category of a text that is one placeholder and nothing else.
pub fn category(text: &str) -> Option<Category> {
    placeholders(text).next().filter(|(found, _)| *found == text).map(|(_, category)| category)
}
