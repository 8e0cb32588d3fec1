//! Menus and notices that have no markup to say so, and are known by where they stand.

use super::Structure;
use crate::detect::layout::share_row;
use crate::detect::personal::lists::List;
use crate::detect::place::Part;
use crate::detect::text::label::is_interface_text;
use crate::detect::text::with_tokens;
use crate::protocol::Level;

/// How far down a site's banner reaches, in CSS pixels.
const BANNER: f32 = 64.0;
const FEWEST_ENTRIES: usize = 3;
const MOST_ENTRY_WORDS: usize = 4;

impl Structure<'_> {
    pub fn note_bare_wording(&mut self) {
        let is_loose = |&line: &usize| self.parts[line] == Part::Data && !self.is_cell(line);
        let loose: Vec<_> = self.lines().filter(is_loose).collect();
        for line in loose {
            let is_plain = !self.layout.has_digit(line) && !self.layout.text(line).contains([',', ':']);
            let is_long = self.layout.text(line).split(' ').count() > MOST_ENTRY_WORDS;
            if self.is_in_banner(line) && is_plain && is_long {
                self.parts[line] = Part::Menu;
            // Elsewhere it only matters where no data is sent. All the rules of a personal page still read it.
            } else if self.level == Level::Strict && self.label_beside(line).is_none() && self.is_for_everyone(line) {
                self.parts[line] = Part::Help;
            }
        }
    }

    fn is_for_everyone(&self, line: usize) -> bool {
        let text = self.layout.text(line);
        let is_stock =
            || self.label_of(line).is_none() && with_tokens(text, |text| is_interface_text(text, 0..text.len()));
        self.is_in_banner(line) || is_bar(text) || self.is_in_side_menu(line) || self.is_notice(line) || is_stock()
    }

    fn is_in_banner(&self, line: usize) -> bool {
        self.layout.page.viewport.above == 0 && self.layout.rect(line).bottom() <= BANNER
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
        slot.len() >= FEWEST_ENTRIES && slot.iter().all(is_entry) && !slot.iter().all(opens_a_row)
    }

    /// Sentences that close the page and repeat no pattern, as a message or a record would.
    fn is_notice(&self, line: usize) -> bool {
        let (layout, text) = (self.layout, self.layout.text(line));
        let is_after = |other: usize| {
            layout.rect(other).y > layout.rect(line).y
                && !share_row(layout.rect(other), layout.rect(line))
                && layout.controls_in(other) == 0
                && layout.rect(other).x < layout.rect(line).right()
                && layout.rect(line).x < layout.rect(other).right()
        };
        layout.page.viewport.below == 0
            && text.split(' ').count() > MOST_ENTRY_WORDS
            && self.slots.around(line).len() < FEWEST_ENTRIES
            && !self.lines().any(is_after)
            && !with_tokens(text, |text| List::FirstPerson.is_in(text))
    }
}

fn is_entry(text: &str) -> bool {
    let text = text.trim();
    text.split(' ').count() <= MOST_ENTRY_WORDS
        && !text.starts_with(char::is_lowercase)
        && !text.contains(char::is_numeric)
}

/// "Home | Services | Contact".
fn is_bar(text: &str) -> bool {
    let entries = || text.split(['|', '·']);
    entries().count() >= FEWEST_ENTRIES && entries().all(is_entry)
}
