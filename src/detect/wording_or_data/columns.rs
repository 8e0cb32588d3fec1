//! A column is judged as a whole: where most cells are names or conditions, so are those that no detector knew.

use super::Structure;
use crate::detect::Span;
use crate::detect::personal_page::{cover, unknown_words::is_unknown};
use crate::detect::text::label_kind::is_interface_text;
use crate::detect::text::with_tokens;
use crate::detect::text_position::LineRole;
use crate::protocol::{Category, Rule};

const FEWEST_FOUND: usize = 2;
const MOST_TOKENS: usize = 8;

impl Structure<'_> {
    pub fn judge_columns(&self, spans: &mut [Vec<Span>]) {
        for slot in &self.slots.all {
            let is_cell = |&line: &usize| self.parts[line] == LineRole::Data && self.label_beside(line).is_none();
            let cells: Vec<_> = slot.iter().copied().filter(is_cell).collect();
            for kind in [Category::Name, Category::Sensitive] {
                let is_filled = |&&line: &&usize| {
                    let found = spans[line].iter().filter(|span| span.category == kind && span.rule != Rule::Number);
                    2 * found.map(|span| span.range.len()).sum::<usize>() > self.layout.text(line).len()
                };
                let found = cells.iter().filter(is_filled).count();
                if found >= FEWEST_FOUND && 2 * found >= cells.len() {
                    cells.iter().for_each(|&line| self.hide_cell(line, kind, &mut spans[line]));
                }
            }
        }
    }

    fn hide_cell(&self, line: usize, kind: Category, spans: &mut Vec<Span>) {
        let source = self.layout.text(line);
        let could_be_one = with_tokens(source, |text| {
            let is_strange = |at: usize| is_unknown(text, at) || text[at].is_caseless();
            text.len() <= MOST_TOKENS
                && !is_interface_text(text, 0..text.len())
                && (kind == Category::Sensitive || (0..text.len()).any(is_strange))
        });
        if could_be_one && spans.is_empty() {
            *spans = cover(source, Vec::new(), &Span::whole(source, Category::Text, Rule::Column));
        }
    }
}
