//! Menus and notices that have no markup to say so, and are known by where they stand.

use super::Structure;
use crate::detect::nearest_label::share_row;
use crate::detect::personal_page::word_lists::WordList;
use crate::detect::tagger::lexicon::is_ordinary_word;
use crate::detect::text::label_kind::is_interface_text;
use crate::detect::text::tokens::Tokens;
use crate::detect::text::with_tokens;
use crate::detect::text::word_lists::WordClass;
use crate::detect::text_position::LineRole;
use crate::protocol::Level;

/// How far down a site's banner reaches, in CSS pixels.
const BANNER: f32 = 64.0;
const FEWEST_ENTRIES: usize = 3;
const MOST_ENTRY_WORDS: usize = 4;

impl Structure<'_> {
    pub fn note_bare_wording(&mut self) {
        let data: Vec<_> = self.lines().filter(|&line| self.parts[line] == LineRole::Data).collect();
        for line in data {
            let text = self.layout.text(line);
            let is_plain = !self.layout.has_digit(line) && !text.contains([',', ':']);
            if self.is_in_banner(line) && is_plain && words(text) > MOST_ENTRY_WORDS {
                self.parts[line] = LineRole::Menu;
            } else if self.is_in_banner(line) && words(text) > 2 * MOST_ENTRY_WORDS && !text.contains(':') {
                self.parts[line] = LineRole::Bare;
            // Elsewhere it only matters where no data is sent. All the rules of a personal page still read it.
            } else if self.level == Level::Strict && self.names_the_site(line) && is_plain {
                self.parts[line] = LineRole::Help;
            } else if self.level == Level::Strict && self.is_for_everyone(line) {
                self.parts[line] = LineRole::Bare;
            }
        }
    }

    /// The first line of the banner, unless it is one tab of several.
    fn names_the_site(&self, line: usize) -> bool {
        let lines = &self.layout.page.lines;
        line == 0
            && self.is_in_banner(line)
            && self.layout.right_of(line).is_none_or(|next| lines[next].look != lines[0].look)
    }

    fn is_for_everyone(&self, line: usize) -> bool {
        let (layout, text) = (self.layout, self.layout.text(line));
        // In a banner, one entry of a menu stands beside the next as a value does beside its label.
        let is_value = self.label_beside(line).is_some_and(|label| layout.has_colon(label) || !self.is_in_banner(line));
        let is_stock =
            || self.label_of(line).is_none() && with_tokens(text, |text| is_interface_text(text, 0..text.len()));
        let is_placed = || {
            let signs =
                [Self::is_in_banner, Self::is_in_side_menu, Self::is_notice, Self::heads_a_list, Self::names_a_period];
            signs.into_iter().any(|holds| holds(self, line))
        };
        self.names_a_charge(line) || (!self.is_cell(line) && !is_value && (is_bar(text) || is_placed() || is_stock()))
    }

    /// The name of a row on a bill or a payslip.
    fn names_a_charge(&self, line: usize) -> bool {
        let (layout, text) = (self.layout, self.layout.text(line));
        is_entry(text)
            && layout.right_of(line).is_some_and(|right| layout.has_digit(right))
            && with_tokens(text, |text| WordList::Charge.before(text, text.len()).is_some())
    }

    /// A short line with a row to itself, above the first of several lines that look alike and unlike it.
    fn heads_a_list(&self, line: usize) -> bool {
        let layout = self.layout;
        let opens_a_list = |below: usize| {
            let slot = self.slots.around(below);
            slot.len() >= FEWEST_ENTRIES && layout.page.lines[below].look != layout.page.lines[line].look
        };
        is_entry(layout.text(line))
            && self.slots.around(line).len() < FEWEST_ENTRIES
            && layout.right_of(line).is_none_or(|right| layout.page.lines[right].look == layout.page.lines[line].look)
            && layout.below(line).is_some_and(opens_a_list)
            && with_tokens(layout.text(line), |text| {
                (0..text.len()).all(|at| text[at].is_caseless() || is_ordinary_word(text[at].text))
            })
    }

    /// "Statement for March 2026", under a heading.
    fn names_a_period(&self, line: usize) -> bool {
        let is_subtitle = self.layout.above(line).is_some_and(|above| self.parts[above] == LineRole::Heading);
        let ends_in_a_month = |text: &Tokens| {
            let [joint, year] = [3, 1].map(|back| text.before(text.len(), back));
            joint.reads("for") && text.is(text.len() - 2, WordClass::Month) && year.is_number(4..=4)
        };
        is_subtitle && self.is_short(line) && with_tokens(self.layout.text(line), ends_in_a_month)
    }

    fn is_in_banner(&self, line: usize) -> bool {
        self.layout.page.viewport.above == 0 && self.layout.rect(line).bottom() <= BANNER && !self.is_cell(line)
    }

    /// A column of short entries at the left edge, which do not open the rows of a table.
    fn is_in_side_menu(&self, line: usize) -> bool {
        let (layout, slot) = (self.layout, self.slots.around(line));
        let is_entry = |&other: &usize| {
            let is_aside = 5.0 * layout.rect(other).right() < layout.page.viewport.width as f32;
            is_aside && layout.left_of(other).is_none() && is_entry(layout.text(other))
        };
        let opens_a_row = |&other: &usize| {
            let is_level = |right: usize| (layout.rect(right).centre().1 - layout.rect(other).centre().1).abs() < 2.0;
            layout.right_of(other).is_some_and(is_level)
        };
        let entries: Vec<_> = slot.iter().copied().filter(is_entry).collect();
        is_entry(&line)
            && entries.len() >= FEWEST_ENTRIES
            && 2 * entries.len() >= slot.len()
            && !entries.iter().all(opens_a_row)
    }

    /// A sentence under the last of the records, which repeats no pattern and speaks of nobody.
    fn is_notice(&self, line: usize) -> bool {
        let (layout, text) = (self.layout, self.layout.text(line));
        let is_sentence = |other: usize| words(layout.text(other)) > MOST_ENTRY_WORDS;
        let is_stopped = |other: usize| layout.text(other).ends_with(['.', '।']);
        let is_record_after = |other: usize| {
            layout.rect(other).y > layout.rect(line).y
                && !share_row(layout.rect(other), layout.rect(line))
                && layout.controls_in(other) == 0
                && !is_sentence(other)
                && layout.rect(other).x < layout.rect(line).right()
                && layout.rect(line).x < layout.rect(other).right()
        };
        layout.page.viewport.below == 0
            && is_sentence(line)
            && !text.starts_with(char::is_lowercase)
            && is_stopped(line)
            && self.slots.around(line).iter().filter(|&&other| is_sentence(other) && is_stopped(other)).count()
                < FEWEST_ENTRIES
            && !self.lines().any(is_record_after)
            && !with_tokens(text, |text| WordList::FirstPerson.is_in(text) || WordList::ThirdPerson.is_in(text))
    }
}

fn words(text: &str) -> usize {
    text.split(' ').count()
}

fn is_entry(text: &str) -> bool {
    let text = text.trim();
    words(text) <= MOST_ENTRY_WORDS && !text.starts_with(char::is_lowercase) && !text.contains(char::is_numeric)
}

/// "Home | Services | Contact".
fn is_bar(text: &str) -> bool {
    let entries = || text.split(['|', '·']);
    entries().count() >= FEWEST_ENTRIES && entries().all(is_entry)
}
