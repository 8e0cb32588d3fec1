//! Reads an English goal as a list of errands.

use super::clauses::{ASIDES, CHANGE, CHOOSE, FILL, NEEDS_A_MODEL, NEGATIONS, TYPE, clauses, is_verb};
use super::goal_values::{Entry, Order, entries};
use super::intent::{Errand, Form, errands};
use super::tokens::{after, joined, tokens};
use super::words::Words;

#[derive(Debug, Default)]
pub struct Goal {
    pub errands: Vec<Errand>,
    /// The words for fields to leave alone.
    pub spared: Vec<Words>,
}

/// Fails with the word that puts the goal beyond rules.
pub fn parse(text: &str) -> Result<Goal, String> {
    let tokens = tokens(text);
    let (mut goal, mut facts, mut holds) = (Goal::default(), Vec::new(), false);
    for clause in clauses(&tokens) {
        let words = Words::of(&joined(clause));
        let about_code = clause[0].is("if when once at") && words.has("otp code captcha password");
        if clause[0].is(ASIDES) || about_code {
            continue;
        }
        let free_text =
            clause.iter().position(|token| token.is("to as : saying because titled")).unwrap_or(clause.len());
        if let Some(word) = clause[..free_text].iter().find(|token| token.is(NEEDS_A_MODEL)) {
            return Err(word.text.into());
        }
        if clause[0].is(NEGATIONS) {
            holds |= words.has("submit submitting save send pay press click");
            let named = after(after(clause, NEGATIONS), &format!("{FILL} {TYPE} {CHANGE} {CHOOSE} touch"));
            goal.spared.extend(
                named
                    .split(|token| token.is(", and or"))
                    .map(|piece| Words::of(&joined(piece)).except("blank empty alone unchanged")),
            );
        } else if !is_verb(clause) && clause.iter().any(|token| token.is("is : =")) {
            facts.extend(entries(clause, Order::LabelFirst));
        } else {
            for errand in errands(clause) {
                goal.add(errand);
            }
        }
    }
    goal.take_facts(facts);
    for errand in &mut goal.errands {
        if let Errand::Form(form) = errand
            && holds
            && !form.is_lookup()
        {
            form.submit = None;
        }
    }
    Ok(goal)
}

impl Goal {
    /// Clauses about one form make one errand.
    fn add(&mut self, errand: Errand) {
        let last = self.errands.last_mut();
        let (Some(Errand::Form(form)), errand) = (last, &errand) else { return self.errands.push(errand) };
        let implied = form.submit.as_deref() == Some(form.topic.as_str()) && !form.is_lookup();
        match errand {
            Errand::Form(next) if (form.submit.is_none() || implied) && !next.is_lookup() => {
                let told = next.submit.as_ref().is_some_and(|submit| *submit != next.topic);
                form.entries.extend(next.entries.iter().cloned());
                form.from_known |= next.from_known;
                form.topic = format!("{} {}", form.topic, next.topic).trim().into();
                form.submit = if told {
                    next.submit.clone()
                } else {
                    (implied || next.submit.is_some()).then(|| form.topic.clone())
                };
            }
            // "…and click Save" names the button that sends it.
            Errand::Follow { phrase, .. }
                if Words::of(phrase).has("submit save send apply register search pay login")
                    && (form.submit.is_none() || implied) =>
            {
                form.submit = Some(phrase.clone());
            }
            _ => self.errands.push(errand.clone()),
        }
    }

    /// "My email is EMAIL_1" belongs to the last form, wherever it stands.
    fn take_facts(&mut self, facts: Vec<Entry>) {
        if facts.is_empty() {
            return;
        }
        match self.errands.iter_mut().rfind(|errand| matches!(errand, Errand::Form(_) | Errand::Follow { .. })) {
            Some(Errand::Form(form)) => form.entries.extend(facts),
            _ => self.errands.push(Errand::Form(Form { entries: facts, ..Form::default() })),
        }
    }
}
