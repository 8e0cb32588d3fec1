//! The only reasons for which a number on a person's own page is sent.

use super::word_lists::WordList;
use super::{PlacedText, harmless_dates};
use crate::detect::text::patterns::money;
use crate::detect::text::tokens::TokenClass;
use crate::detect::text_position::{LineRole, NumberContext};
use crate::protocol::{Category, KeepRule};

/// A number with more digits is neither a count nor part of a name.
const MOST_DIGITS: usize = 3;

impl PlacedText<'_> {
    /// The end of the harmless number that starts at `at`, and why it is harmless.
    pub fn harmless(&self, at: usize) -> Option<(usize, KeepRule)> {
        let text = self.text;
        if let Some(sum) = money::read(text, at).filter(|sum| sum.has_currency) {
            let is_price = self.place.figure == NumberContext::Price && self.kind != Some(Category::Amount);
            return is_price.then_some((sum.end, KeepRule::Price));
        }
        let found = (self.of_the_calendar(at).map(|end| (end, KeepRule::Date)))
            .or_else(|| self.count(at).map(|end| (end, KeepRule::Count)))
            .or_else(|| self.in_a_name(at).map(|end| (end, KeepRule::NumberedName)))?;
        let end = found.0;
        let goes_on = text[end].is_glued_mark(",./-:") && text[end + 1].glued && text[end + 1].has_digit();
        let is_range = text[end].is_mark("-,") && self.of_the_calendar(end + 1).is_some();
        let is_measure =
            text[end].is_mark("%") || WordList::Scale.at(text, end).or(WordList::ClinicalUnit.at(text, end)).is_some();
        (!is_measure && (!goes_on || is_range)).then_some(found)
    }

    pub fn of_the_calendar(&self, at: usize) -> Option<usize> {
        let text = self.text;
        if let Some(date) = harmless_dates::date(text, at) {
            let is_other = || {
                let announced =
                    text.leading_to(at, 3).any(|word| text[word].reads("since") || text[word].reads("dated"));
                announced || (self.kind.is_none() && WordList::PeriodLabel.is_in(self.label))
            };
            return (!self.dates_someone(at) && (!date.may_be_a_birthday() || is_other())).then_some(date.end);
        }
        if !text[at].has_digit() {
            let is_in_sentence = at > 0 && text[at - 1].is_alphanumeric();
            return harmless_dates::duration_in_words(text, at).filter(|_| self.kind.is_none() && is_in_sentence);
        }
        // Alone in a cell, "6 days" is an infant's age as likely as not.
        let is_a_value = |end: usize| {
            self.place.part == LineRole::Data
                && at == 0
                && (text[end].reads("days") || text[end].reads("day"))
                && (!text[end + 1].is_alphanumeric())
        };
        let is_year = || {
            let worded = (0..text.len()).any(|word| text[word].class == TokenClass::Word);
            let joined = text.continues(at, "-/") && text[at - 2].is_upper_case();
            harmless_dates::is_recent_year(text, at)
                && !joined
                && (worded || self.place.part != LineRole::Data || WordList::PeriodLabel.is_in(self.label))
        };
        (harmless_dates::time(text, at).or_else(|| harmless_dates::financial_year(text, at)))
            .or_else(|| harmless_dates::duration(text, at).filter(|&end| self.kind.is_none() && !is_a_value(end)))
            .or_else(|| (is_year() || harmless_dates::is_after_weekday(text, at)).then_some(at + 1))
    }

    /// Whether a label, beside the text or before `at`, says that a date there is personal.
    pub fn dates_someone(&self, at: usize) -> bool {
        let end = at - usize::from(self.text.before(at, 1).is_mark(":.-"));
        self.kind == Some(Category::Dob)
            || WordList::PrivateDate.is_all(self.label)
            || WordList::PrivateDate.before(self.text, end).is_some()
    }

    fn count(&self, at: usize) -> Option<usize> {
        let text = self.text;
        if text[at].class != TokenClass::Number {
            return None;
        }
        let is_small = text[at].is_number(1..=MOST_DIGITS);
        let is_alone = (0..text.len()).all(|other| other == at || !text[other].is_alphanumeric());
        let is_serial = is_alone
            && (self.place.figure == NumberContext::Serial || is_small && WordList::SerialLabel.is_all(self.label));
        let opens_item =
            at == 0 && text[0].text.len() <= 2 && text[1].is_glued_mark(".)") && !text[2].glued && !is_alone;
        let bracketed =
            text.before(at, 1).is_mark("([") && text[at + 1].is_mark(")]+") && !text[at + 2].is_alphanumeric();
        let in_wording = match self.place.part {
            LineRole::Menu => true,
            LineRole::Control => is_alone || bracketed || text[at + 1].is_lower_case(),
            LineRole::Heading | LineRole::Head | LineRole::Label => bracketed && !self.holds_a_value,
            LineRole::Help | LineRole::Bare | LineRole::Data => false,
        };
        let counts = is_serial || opens_item || (is_small && in_wording);
        self.paging(at).or(counts.then_some(at + 1))
    }

    /// "Page 2 of 14", "1-50 of 1,204", "25 per page".
    fn paging(&self, at: usize) -> Option<usize> {
        let text = self.text;
        let number = |at: usize| text[at].is_number(1..=4).then(|| text.joined(at, ","));
        let first = number(at)?;
        let second = (text[first].is_mark("-") || text[first].reads("to")).then(|| number(first + 1)).flatten();
        let of = second.unwrap_or(first);
        let total = text[of].reads("of").then(|| number(of + 1)).flatten();
        let end = total.unwrap_or(of);
        let named = WordList::Paging.before(text, at).or(WordList::Paging.at(text, end)).is_some();
        (named || (second.is_some() && total.is_some())).then_some(end)
    }

    /// "Form 26AS", "ITR-1", "2FA", "2nd", and a firm's toll-free number.
    fn in_a_name(&self, at: usize) -> Option<usize> {
        let text = self.text;
        if !text[at].has_digit() {
            return None;
        }
        if let Some(end) = self.toll_free(at) {
            return Some(end);
        }
        let digits = text.digits(at..at + 1);
        let is_short = digits <= MOST_DIGITS && text[at].text.len() <= 6;
        let named = WordList::Numbered.before(text, at - usize::from(text.before(at, 1).is_glued_mark("-."))).is_some();
        let is_code = text[at].class == TokenClass::Code && digits <= 2 && {
            let letters = text[at].text.trim_matches(|c: char| c.is_ascii_digit());
            let is_measure =
                text[at].text.ends_with(letters) && (letters.len() == 1 || letters.starts_with(['y', 'Y']));
            let is_day_or_less = harmless_dates::figure(text, at).is_some_and(|(value, _)| value <= 31);
            (harmless_dates::is_ordinal(letters) && is_day_or_less)
                || letters == "Q"
                || (self.place.part.is_wording() && !is_measure)
        };
        (is_short && (named || is_code) && self.kind.is_none()).then_some(at + 1)
    }

    fn toll_free(&self, at: usize) -> Option<usize> {
        let text = self.text;
        if !["1800", "1860"].contains(&text[at].text) || self.kind.is_some_and(|kind| kind != Category::Phone) {
            return None;
        }
        let groups = (at..at + 7).take_while(|&next| text[next].is_number(2..=4) || text[next].is_glued_mark("-"));
        groups.last().map(|last| last + 1).filter(|&end| (8..=11).contains(&text.digits(at..end)))
    }
}
