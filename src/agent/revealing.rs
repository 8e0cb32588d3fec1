//! Shows a planner the values that the user lets it see, and keeps them from any other.

use super::acting::Report;
use super::looking::Audience;
use super::{Approval, ApprovalKind, Task, lock};
use crate::guard::Objection;
use crate::language::{say, say_with};
use crate::sanitize::Revelation;

/// In letters. A longer reason could push the values out of the user's sight.
const LONGEST_REASON: usize = 300;

impl Task {
    pub(super) async fn reveal(&mut self, placeholders: &[String], reason: &str) -> Result<Report, Objection> {
        let (wanted, is_barred) = {
            let vault = &lock(&self.shared.sanitizer).vault;
            let wanted = vault.to_reveal(placeholders).map_err(|unusable| Objection::Refused(unusable.0))?;
            let is_barred = wanted.iter().any(|revelation| vault.gives_away_a_secret(revelation));
            (wanted, is_barred)
        };
        // A piece of a secret gets the same answer as a no, since any other would say what the placeholder holds.
        if is_barred || !(wanted.is_empty() || self.shared.agrees(&self.agent, self.question(&wanted, reason)).await) {
            return Ok(Report::failure("Not revealed; go on with the placeholders"));
        }
        lock(&self.shared.sanitizer).vault.reveal(wanted);
        Ok(Report::success(Some("The user agreed; the values are listed as revealed".into())))
    }

    fn question(&self, wanted: &[Revelation], reason: &str) -> Approval {
        let row = |Revelation { placeholder, label, text, .. }: &Revelation| {
            let label = one_line(label.expose());
            (
                if label.is_empty() { placeholder.clone() } else { format!("{label} ({placeholder})") }.into(),
                text.clone(),
            )
        };
        let reason = match one_line(reason) {
            reason if reason.is_empty() => say("The model asks to see these values, and gives no reason.").into(),
            reason => say_with("The model asks to see these values. Its reason: “{0}”", &[&reason]),
        };
        Approval {
            kind: ApprovalKind::Reveal,
            reason: reason.into(),
            values: wanted.iter().map(row).collect(),
            destination: Some(self.audience.title.clone()),
            targets: Vec::new(),
        }
    }

    /// Invariant 9: another planner gets neither what was revealed, nor the words of the one that saw it.
    pub(super) fn turn_to(&mut self, audience: &Audience) {
        let is_another = (&audience.title, &audience.destination) != (&self.audience.title, &self.audience.destination);
        self.audience = audience.clone();
        if is_another && lock(&self.shared.sanitizer).vault.conceal() {
            self.story.drop_own_words();
            self.authored = Default::default();
        }
    }
}

/// So that the model's text cannot pose as a further line of the question, or turn the rest of it round.
fn one_line(text: &str) -> String {
    let steers =
        |letter: char| letter.is_control() || matches!(letter, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    let words: Vec<_> = text.split(|letter: char| letter.is_whitespace() || steers(letter)).collect();
    let line = words.into_iter().filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ");
    match line.char_indices().nth(LONGEST_REASON) {
        Some((cut, _)) => format!("{}…", &line[..cut]),
        None => line,
    }
}
