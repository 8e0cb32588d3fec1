//! Notes what the planner types and opens, so that its echoes are known.

use std::ops::Range;

use percent_encoding::percent_decode_str;
use url::{Position, Url};

use super::comparable::Comparable;
use super::echo::{TextSpot, TypedText};
use super::folding::Folded;
use super::placeholder;
use super::url::address_parts;
use super::value_ref::ValueRef;
use super::vault::{Vault, VaultEntry};
use crate::page::{Node, Raw, site_of};
use crate::protocol::Category;

impl Vault {
    /// The planner is about to type these words into a field.
    pub fn expect_echo(&mut self, written: &str, field: &Node) {
        let blank = TypedText {
            site: site_of(field.origin.as_str()),
            field: Some(field.label.clone()),
            is_search: field.field.as_ref().is_some_and(|field| field.search),
            ..TypedText::default()
        };
        // A page shows each line by itself.
        let lines = written.lines().flat_map(|line| line.split(placeholder::SECRET)).filter(|line| *line != written);
        let typed: Vec<_> = lines.chain([written]).filter_map(|text| self.typed_as(text, &blank)).collect();
        if !typed.is_empty() {
            self.echoes.typed.extend(typed);
            self.echoes.latest.insert(field.label.clone(), self.echoes.typed.len() - 1);
        }
    }

    /// The planner is about to open `url`, which it wrote as `written`.
    pub fn expect_echo_of_address(&mut self, written: &str, url: &Url) {
        self.leave_page();
        let blank = TypedText { site: site_of(url.as_str()), is_search: true, ..TypedText::default() };
        let segments = written
            .split(['/', '\\', '?', '#', ';'])
            .map(|segment| percent_decode_str(segment).decode_utf8_lossy().into());
        let mut parts: Vec<String> = segments.chain(address_parts(written)).collect();
        parts.dedup();
        let typed: Vec<_> = parts.iter().filter_map(|part| self.typed_as(part, &blank)).collect();
        self.echoes.typed.extend(typed);
        let path = self.echoes.hash(&url[..Position::AfterPath]);
        self.echoes.opened.insert(path, self.echoes.typed.len());
    }

    /// It is folded with its values in place, since "%4" before a digit is one letter.
    fn typed_as(&self, written: &str, blank: &TypedText) -> Option<TypedText> {
        let (mut real, mut places, mut start) = (String::new(), Vec::new(), 0);
        for token in placeholder::tokens(written) {
            let Ok(value) = self.resolve(&token) else { continue };
            real += &written[start..token.range.start];
            places.push((real.len()..real.len() + self.text_of(value).len(), value));
            real += self.text_of(value);
            start = token.range.end;
        }
        let real = Raw::from(real + &written[start..]);
        let folded = Folded::new(real.expose());
        let values: Vec<_> = places.into_iter().map(|(place, value)| (folded.range_of(place), value)).collect();
        let comparable = values.is_empty().then(|| Comparable::of_figure(written.trim())).flatten();
        (!folded.text.is_empty()).then(|| TypedText {
            letters: folded.text.into(),
            values,
            comparable,
            ..blank.clone()
        })
    }

    /// What the page shows from now on is no answer to what has been typed so far.
    pub fn end_answers(&mut self) {
        self.echoes.awaited_from = self.echoes.typed.len();
    }

    /// The planner is about to press something that may send what it has typed on this page.
    pub fn await_answers(&mut self) {
        self.echoes.awaited_from = self.echoes.unsent_from;
    }

    /// The planner is about to go elsewhere, without sending what it has typed.
    pub fn leave_page(&mut self) {
        self.end_answers();
        self.echoes.unsent_from = self.echoes.typed.len();
    }

    /// An entry that is never taken for a known value, nor looked for elsewhere.
    pub(super) fn intern_apart(
        &mut self,
        spot: TextSpot,
        text: &str,
        range: Range<usize>,
        category: Category,
    ) -> ValueRef {
        let key = self.echoes.hash((spot, text, &range));
        let entry = *self.echoes.apart.entry(key).or_insert(self.entries.len());
        if entry == self.entries.len() {
            let mut new = VaultEntry::new(&text[range], category, "");
            new.is_echo = true;
            self.entries.push(new);
        }
        ValueRef { entry, part: None }
    }
}
