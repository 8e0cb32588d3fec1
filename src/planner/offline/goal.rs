//! Reads an English goal as a list of intents.

use super::clauses::{ASIDES, CHANGE, CHOOSE, FILL, NEEDS_A_MODEL, NEGATIONS, TYPE, clauses, is_verb};
use super::goal_values::{GoalValue, ValueOrder, entries};
use super::intent::{FormIntent, Intent, intents};
use super::tokens::{after, joined, tokens};
use super::words::WordSet;

#[derive(Debug, Default)]
pub struct ParsedGoal {
    pub intents: Vec<Intent>,
    /// The words for fields to leave alone.
    pub spared: Vec<WordSet>,
}

/// Fails with the word that puts the goal beyond rules.
pub fn parse(text: &str) -> Result<ParsedGoal, String> {
    let tokens = tokens(text);
    let (mut goal, mut facts, mut holds) = (ParsedGoal::default(), Vec::new(), false);
    for clause in clauses(&tokens) {
        let words = WordSet::of(&joined(clause));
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
                    .map(|piece| WordSet::of(&joined(piece)).except("blank empty alone unchanged")),
            );
        } else if !is_verb(clause) && clause.iter().any(|token| token.is("is : =")) {
            facts.extend(entries(clause, ValueOrder::LabelFirst));
        } else {
            for intent in intents(clause) {
                goal.add(intent);
            }
        }
    }
    goal.take_facts(facts);
    for intent in &mut goal.intents {
        if let Intent::Form(form) = intent
            && holds
            && !form.is_lookup()
        {
            form.submit = None;
        }
    }
    Ok(goal)
}

impl ParsedGoal {
    /// Clauses about one form make one intent.
    fn add(&mut self, intent: Intent) {
        let last = self.intents.last_mut();
        let (Some(Intent::Form(form)), intent) = (last, &intent) else { return self.intents.push(intent) };
        let implied = form.submit.as_deref() == Some(form.topic.as_str()) && !form.is_lookup();
        match intent {
            Intent::Form(next) if (form.submit.is_none() || implied) && !next.is_lookup() => {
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
            Intent::Follow { phrase, .. }
                if WordSet::of(phrase).has("submit save send apply register search pay login")
                    && (form.submit.is_none() || implied) =>
            {
                form.submit = Some(phrase.clone());
            }
            _ => self.intents.push(intent.clone()),
        }
    }

    /// "My email is EMAIL_1" belongs to the last form, wherever it stands.
    fn take_facts(&mut self, facts: Vec<GoalValue>) {
        if facts.is_empty() {
            return;
        }
        match self.intents.iter_mut().rfind(|intent| matches!(intent, Intent::Form(_) | Intent::Follow { .. })) {
            Some(Intent::Form(form)) => form.entries.extend(facts),
            _ => self.intents.push(Intent::Form(FormIntent { entries: facts, ..FormIntent::default() })),
        }
    }
}
