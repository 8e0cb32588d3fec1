//! Redacts plain text, for `privis redact`.

use super::Vault;
use super::scanned_text::ScannedText;
use crate::detect::Span;
use crate::page::Origin;

/// Keeps each value's placeholder from one text to the next.
#[derive(Default)]
pub struct Redactor {
    vault: Vault,
}

impl Redactor {
    /// The redacted text, and what was hidden: `spans`, and known values found again.
    pub fn text(&mut self, text: &str, spans: &[Span]) -> (String, Vec<Span>) {
        let origin = Origin::default();
        let found = ScannedText::new(text, spans, &origin);
        self.vault.learn_all([found]);
        let marks = self.vault.replacements(found, Vec::new());
        let written = self.vault.write(text, 0..text.len(), &marks);
        let hidden = marks.hidden.into_iter().map(|mark| Span {
            category: self.vault.category(mark.value),
            range: mark.range,
            confidence: mark.confidence,
            source: mark.source,
            rule: mark.rule,
        });
        (written.into_string(), hidden.collect())
    }
}
