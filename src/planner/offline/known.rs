//! Fills a field from what the task has seen: a placeholder of its kind, or the text beside the same label.

use super::follow::STRONG;
use super::matching::{QUALIFIERS, RECIPIENTS, fit, kind, spelled};
use super::read;
use super::view::{Control, View};
use super::words::{self, Words};
use crate::protocol::{Action, Category};

pub fn fill(at: usize, view: &View) -> Option<Action> {
    let field = &view.elements[at];
    let label = if field.role == "radio" { field.context_words() } else { field.words() };
    let beside = || read::labelled(view).into_iter().find(|(shown, _)| !label.is_empty() && Words::of(shown) == label);
    let text = placeholder(at, view).or_else(|| beside().map(|(_, value)| value.into()))?;
    let target_id = field.id.clone();
    let same = |option: &str| Words::of_choice(option) == Words::of_choice(&text);
    match &field.options {
        _ if field.is_toggle() => {
            (field.role == "radio" && same(&field.name)).then(|| Action::Set { target_id, value: "true".into() })
        }
        Some(options) => {
            let option = options.iter().find(|option| same(option)).or(words::category(&text).map(|_| &text))?;
            Some(Action::Select { target_id, option: option.clone() })
        }
        None => Some(Action::Type { target_id, text }),
    }
}

fn placeholder(at: usize, view: &View) -> Option<String> {
    let field = &view.elements[at];
    let (own, wanted) = (field.words(), kind(field));
    let near = own.with(&field.context_words());
    let amounts = view.legend().filter(|(name, _)| words::category(name) == Some(Category::Amount)).count();
    let candidates = view.legend().filter_map(|(name, entry)| {
        let (category, label) = (words::category(name)?, Words::of(&entry.label));
        // Of these kinds a person has many, and only the label tells which one is meant.
        let many = matches!(category, Category::Id | Category::Sensitive | Category::Private)
            || (category == Category::Amount && amounts > 1);
        let by_kind = wanted == Some(category) && (!many || label.shared(&own) > 0);
        let same_owner = [QUALIFIERS, RECIPIENTS].iter().all(|owners| label.only(owners) == near.only(owners));
        if !same_owner || !(by_kind || (!own.is_empty() && label == own)) {
            return None;
        }
        let score = fit(&label, Some(category), field).filter(|score| *score >= STRONG - 0.1)?;
        Some((score + if entry.from_goal { 1.0 } else { 0.0 }, spelled(name, &label, at, view)?))
    });
    candidates.reduce(|best, next| if next.0 > best.0 { next } else { best }).map(|(_, text)| text)
}
