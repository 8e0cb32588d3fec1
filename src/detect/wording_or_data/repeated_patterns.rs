//! Slots: the lines that take one place in a repeated pattern, as the cells of a column do.

use crate::detect::nearest_label::{LabelLayout, share_column};

pub struct Slots {
    /// Each slot's lines, in reading order.
    pub all: Vec<Vec<usize>>,
    of_line: Vec<usize>,
}

impl Slots {
    pub fn of(layout: &LabelLayout) -> Self {
        let lines = &layout.page.lines;
        let (mut all, mut of_line): (Vec<Vec<usize>>, _) = (Vec::new(), Vec::new());
        for (index, line) in lines.iter().enumerate() {
            let fits = |members: &Vec<usize>| {
                let last = members[members.len() - 1];
                lines[last].look == line.look
                    && layout.head_of(last) == layout.head_of(index)
                    && lines[last].rect.y < line.rect.y
                    && share_column(lines[last].rect, line.rect)
            };
            let slot = all.iter().rposition(fits).unwrap_or_else(|| {
                all.push(Vec::new());
                all.len() - 1
            });
            all[slot].push(index);
            of_line.push(slot);
        }
        Self { all, of_line }
    }

    pub fn around(&self, line: usize) -> &[usize] {
        &self.all[self.of_line[line]]
    }
}
