//! A page with many terms of health is someone's medical record, and its sentences tell as much as its terms.

use super::Structure;
use crate::detect::text_position::LineRole;
use crate::detect::{Span, personal_page};

const FEWEST_TERMS: usize = 4;

impl Structure<'_> {
    pub fn judge_record(&self, spans: &mut [Vec<Span>]) {
        let data = || self.lines().filter(|&line| self.parts[line] == LineRole::Data);
        if data().flat_map(|line| &spans[line]).filter(|span| personal_page::is_sure_term(span)).count() < FEWEST_TERMS
        {
            return;
        }
        for line in data().filter(|&line| self.layout.text(line).contains(' ')) {
            let passage = self.labelled_text(line);
            spans[line] = personal_page::add_in_record(passage.text, &passage.place, std::mem::take(&mut spans[line]));
        }
    }
}
