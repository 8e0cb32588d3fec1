//! Writes into a field, and reads it back.

use std::ops::Range;
use std::time::Duration;

use super::orders::{
    BeginTyping, Choose, EndTyping, FieldState, InsertText, Passage, ReadBack, Readiness, SelectPassage, TypeAtOnce,
    WritePassage,
};
use super::page_settling::wait_for_change;
use super::tab::Tab;
use super::target::CheckedTarget;
use crate::engine::KeyInput;
use crate::guard::{FieldContent, FieldWrite};
use crate::page::{ActionError, Raw};
use crate::protocol::Key;

/// Longer text is inserted whole, as a paste would be.
const MOST_KEYS: usize = 64;
const MOST_SLIDER_STEPS: u32 = 300;
/// Suggestions come after a pause in typing.
const SUGGESTION_DELAY: Duration = Duration::from_millis(450);

/// Input masks add separators and prefixes, drop them, or change the letter case.
fn took_effect(held: &str, wanted: &str) -> bool {
    let essence =
        |text: &str| text.to_lowercase().chars().filter(|letter| letter.is_alphanumeric()).collect::<String>();
    let (bare_held, bare_wanted) = (essence(held), essence(wanted));
    let number = |text: &str| text.replace(|sign: char| !sign.is_ascii_digit() && sign != '.', "").parse::<f64>().ok();
    let same_number =
        !wanted.contains(char::is_alphabetic) && number(wanted).is_some() && number(held) == number(wanted);
    let prefixed =
        !bare_wanted.is_empty() && bare_held.ends_with(&bare_wanted) && bare_held.len() <= bare_wanted.len() + 3;
    bare_held == bare_wanted || prefixed || same_number
}

impl Tab {
    /// `written` gets what each field holds afterwards.
    pub async fn write_all(&self, writes: &[FieldWrite], written: &mut Vec<Raw>) -> Result<(), ActionError> {
        loop {
            written.extend(self.type_at_once(&writes[written.len()..]).await);
            let Some(next) = writes.get(written.len()) else { return Ok(()) };
            written.push(self.write(next).await?);
        }
    }

    async fn write(&self, write: &FieldWrite) -> Result<Raw, ActionError> {
        let target = self.target(&write.permitted).await?;
        self.prepare_keyboard(&target).await?;
        match &write.content {
            FieldContent::Text { text, private, .. } => self.type_text(&target, text.expose(), *private).await,
            FieldContent::Passage { held, range, text } => {
                self.write_passage(&target, held.expose(), range.as_ref(), text.expose()).await
            }
            FieldContent::Choice { index, text } => {
                let order = Choose { permitted: target.element.clone(), index: *index, text: text.expose().into() };
                self.call_shielded(&target, order).await?;
                Ok(text.clone())
            }
            FieldContent::Checked(wanted) if self.read_back(&target).await?.checked != Some(*wanted) => {
                self.click(&target, 1).await?;
                self.next_frame().await;
                if self.read_back(&target).await.is_ok_and(|held| held.checked != Some(*wanted)) {
                    return Err(ActionError::NoEffect);
                }
                Ok(wanted.to_string().into())
            }
            FieldContent::Checked(wanted) => Ok(wanted.to_string().into()),
            FieldContent::Level(level) => self.slide(&target, *level).await,
        }
    }

    async fn read_back(&self, target: &CheckedTarget) -> Result<FieldState, ActionError> {
        self.call(target.frame, ReadBack { key: target.element.key }).await
    }

    /// The field's value, if that is the text.
    async fn holding(&self, target: &CheckedTarget, text: &str) -> Result<Option<Raw>, ActionError> {
        Ok(Some(self.read_back(target).await?.value).filter(|held| took_effect(held.expose(), text)))
    }

    async fn insert(&self, target: &CheckedTarget, text: &str) -> Result<(), ActionError> {
        self.call_shielded(target, InsertText { permitted: target.element.clone(), text: text.into() }).await
    }

    /// The texts of as many as have gone in. For the next, the ordinary way waits for the field or says what is wrong.
    async fn type_at_once(&self, writes: &[FieldWrite]) -> Vec<Raw> {
        let (mut fields, mut texts) = (Vec::new(), Vec::new());
        for write in writes {
            let FieldContent::Text { text, is_replayed: true, .. } = &write.content else { break };
            match self.target(&write.permitted).await {
                Ok(target) if self.top() == Some(target.frame) => fields.push((target.element, text.expose().into())),
                _ => break,
            }
            texts.push(text.clone());
        }
        if let Some(top) = self.top().filter(|_| !texts.is_empty()) {
            self.view.feign_focus();
            let order = TypeAtOnce { fields, may_submit: self.interceptor.may_submit.get() };
            texts.truncate(self.call(top, order).await.unwrap_or_default());
        }
        texts
    }

    async fn type_text(&self, target: &CheckedTarget, text: &str, private: bool) -> Result<Raw, ActionError> {
        let field = self.call(target.frame, BeginTyping { permitted: target.element.clone() }).await?;
        // Keys follow the focus, so a real value goes by keys only where no other frame could take it.
        let safe = !private || self.frames.children().is_empty();
        let plain = (1..=MOST_KEYS).contains(&text.len()) && text.chars().all(|letter| matches!(letter, ' '..='~'));
        let (mut typed, by_keys) = (None, field.takes_keys && safe && plain);
        if by_keys {
            let keys = || text.chars().for_each(|letter| self.view.press_key(KeyInput::Letter(letter)));
            if self.shielded(target, text.len(), keys).await.is_ok() {
                typed = self.holding(target, text).await?;
            }
        }
        let held = match typed {
            Some(held) => held,
            None => {
                self.insert(target, text)
                    .await
                    .map_err(|error| if by_keys { ActionError::PartlyTyped } else { error })?;
                if field.takes_keys {
                    // For pages that listen to keys alone. The field may have passed the focus on, which is no failure.
                    self.shielded(target, 1, || self.view.press_key(KeyInput::Blank)).await.ok();
                }
                self.holding(target, text).await?.ok_or(ActionError::NoEffect)?
            }
        };
        self.end_typing(target, &field).await;
        Ok(held)
    }

    async fn write_passage(
        &self,
        target: &CheckedTarget,
        held: &str,
        range: Option<&Range<usize>>,
        text: &str,
    ) -> Result<Raw, ActionError> {
        let in_script = range.map(|range| [range.start, range.end].map(|at| held[..at].encode_utf16().count()));
        let passage =
            Passage { permitted: target.element.clone(), held: held.into(), range: in_script, text: text.into() };
        let field = self.call(target.frame, SelectPassage { passage: passage.clone() }).await?;
        // An editor that keeps a selection of its own hears of the new one only now.
        self.next_frame().await;
        self.call_shielded(target, WritePassage { passage }).await?;
        if field.takes_keys {
            self.shielded(target, 1, || self.view.press_key(KeyInput::Blank)).await.ok();
        }
        let (before, after) = range.map_or((held, ""), |range| (&held[..range.start], &held[range.end..]));
        let wanted = Raw::from([before, text, after].concat());
        // An edit of case or punctuation alone would pass for an input mask's respelling.
        let is_undone =
            |now: &Raw| now.expose() == held && !held.split_whitespace().eq(wanted.expose().split_whitespace());
        let now =
            self.holding(target, wanted.expose()).await?.filter(|now| !is_undone(now)).ok_or(ActionError::NoEffect)?;
        self.end_typing(target, &field).await;
        Ok(now)
    }

    async fn end_typing(&self, target: &CheckedTarget, field: &Readiness) {
        self.call_shielded(target, EndTyping { key: target.element.key }).await.ok();
        if field.suggests {
            wait_for_change(self, SUGGESTION_DELAY).await;
        }
    }

    /// An imitation slider is moved by its arrow keys, until it reaches the level or steps over it.
    async fn slide(&self, target: &CheckedTarget, level: f64) -> Result<Raw, ActionError> {
        if self.read_back(target).await?.native {
            self.insert(target, &level.to_string()).await?;
        }
        let mut last_gap = None;
        for _ in 0..MOST_SLIDER_STEPS {
            let held = self.read_back(target).await?;
            let gap = level - held.value.expose().parse::<f64>().map_err(|_| ActionError::NoEffect)?;
            if gap.abs() < 1e-9 {
                return Ok(held.value);
            }
            if held.native || last_gap.replace(gap).is_some_and(|last: f64| last == gap || last * gap < 0.0) {
                break;
            }
            self.press(target, if gap > 0.0 { Key::ArrowRight } else { Key::ArrowLeft }).await?;
        }
        Err(ActionError::NoEffect)
    }
}

#[cfg(test)]
mod tests {
    use super::took_effect;

    #[test]
    fn a_masked_spelling_counts_but_a_cut_or_added_text_does_not() {
        for (held, wanted) in
            [("+91 98200-12345", "9820012345"), ("ABCDE", "abcde"), ("₹1,500.00", "1500"), ("(___)", "")]
        {
            assert!(took_effect(held, wanted), "{held}");
        }
        for (held, wanted) in [("pens", "pension"), ("", "x"), ("old textpension", "pension"), ("old", "")] {
            assert!(!took_effect(held, wanted), "{held}");
        }
    }
}
