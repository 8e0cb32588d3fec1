//! Column heads, in tables and in grids that only style makes one.

use super::{LabelLayout, share_column};
use crate::page::{Markup, Rect};

const MOST_WORDS: usize = 5;
/// A gap of so many heights of its head ends a column.
const WIDEST_GAP: f32 = 4.0;

impl LabelLayout<'_> {
    /// `downwards` holds the lines from top to bottom.
    pub(super) fn find_heads(&mut self, downwards: &[usize]) {
        for (place, &line) in downwards.iter().enumerate() {
            self.spots[line].is_head |= self.page.lines[line].markup == Markup::Head;
            let Some(row) = self.row_of_heads(line) else { continue };
            row.iter().for_each(|&head| (self.spots[head].is_head, self.spots[head].head) = (true, None));
            self.fill_columns(&row, &downwards[place + 1..]);
        }
    }

    /// The heads that stand side by side from this line on.
    fn row_of_heads(&self, first: usize) -> Option<Vec<usize>> {
        let line = |at: usize| &self.page.lines[at];
        let is_alike = |other: &usize| line(*other).look == line(first).look;
        if line(first).markup != Markup::Plain || self.spots[first].left.filter(is_alike).is_some() {
            return None;
        }
        let row: Vec<_> = std::iter::successors(Some(first), |&at| self.spots[at].right.filter(is_alike)).collect();
        let could_head = |&at: &usize| {
            let text = self.text(at);
            let is_year = |word: &str| word.len() == 4 && word.starts_with("20");
            text.split(' ').all(|word| !word.contains(char::is_numeric) || (is_year(word) && word != text))
                && text.split(' ').count() <= MOST_WORDS
                && !self.has_colon(at)
        };
        if row.len() < 2 || !row.iter().all(could_head) || row.iter().all(|&at| self.spots[at].control) {
            return None;
        }
        let labels = row.iter().filter(|&&at| self.spots[at].reads_as_label).count();
        // Under a label that has its value beside it stands the next label.
        let lists_labels =
            self.spots[first].below.is_some_and(|below| is_alike(&below) && self.spots[below].reads_as_label);
        let follows_a_record = self.spots[first].above.is_some_and(|above| is_alike(&above));
        let enough = match self.spots[first].head {
            Some(head) => 2 * labels > row.len() && is_alike(&head),
            None => labels == row.len() || (row.len() > 2 && labels > 0 && !lists_labels && !follows_a_record),
        };
        let alternates = row.len() == 2 * labels && row.iter().step_by(2).all(|&at| self.spots[at].reads_as_label);
        let stands_out = self.spots[first].below.is_some_and(|below| !is_alike(&below));
        (enough && (!alternates || stands_out)).then_some(row)
    }

    fn fill_columns(&mut self, heads: &[usize], below: &[usize]) {
        let first = self.rect(heads[0]);
        let mut reached = first.bottom();
        for &line in below {
            let rect = self.rect(line);
            let overlaps = |head: Rect| head.x < rect.right() && rect.x < head.right();
            let mut over = heads.iter().copied().filter(|&head| overlaps(self.rect(head)));
            let Some(nearest) = over.next().filter(|_| rect.y > first.centre().1) else { continue };
            let is_cell = matches!(self.page.lines[line].markup, Markup::Plain) && over.next().is_none();
            if !is_cell || rect.y - reached > WIDEST_GAP * first.height {
                return;
            }
            let spot = &self.spots[line];
            // A line that stands alone is a cell only if it is part of one.
            if spot.left.or(spot.right).is_some()
                || (self.page.lines[line].continues && share_column(self.rect(nearest), rect))
            {
                self.spots[line].head = Some(nearest);
                reached = reached.max(rect.bottom());
            }
        }
    }
}
