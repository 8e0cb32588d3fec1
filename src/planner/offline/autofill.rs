//! Fills a field from what the task has seen: a placeholder of its kind, or the text beside the same label.

use std::sync::LazyLock;

use regex::Regex;

use super::answers;
use super::field_matching::{QUALIFIERS, RECIPIENTS, fit, kind, spelled};
use super::links::STRONG;
use super::page_index::{Control, PageIndex};
use super::words::{self, WordSet, listed};
use crate::protocol::{Action, Category, LegendEntry};

const ME: &str = "me";
const FAMILY_WORDS: [(&str, &str); 5] = [
    ("mother", "mom mum mummy amma maa"),
    ("father", "dad papa appa"),
    ("spouse", "wife husband partner"),
    ("grandmother", "grandma"),
    ("grandfather", "grandpa"),
];

static FOR_A_RELATIVE: LazyLock<Regex> = LazyLock::new(|| {
    let everyday = FAMILY_WORDS.map(|(_, words)| words).join(" ").replace(' ', "|");
    let kin = "(?:second[- ]|third[- ]|grand)?(?:mother|father|son|daughter|brother|sister)(?:[- ]in[- ]law)?";
    let others = "spouse|guardian|uncle|aunt|cousin|nephew|niece|child|friend";
    Regex::new(&format!(r"(?i)\b(?:for|of|with|using|as|from) my ({kin}|{everyday}|{others})\b")).unwrap()
});

pub fn fill(at: usize, view: &PageIndex) -> Option<Action> {
    let field = &view.elements[at];
    let label = if field.role == "radio" { field.context_words() } else { field.words() };
    let beside =
        || answers::labelled(view).into_iter().find(|(shown, _)| !label.is_empty() && WordSet::of(shown) == label);
    let text = placeholder(at, view).or_else(|| beside().map(|(_, value)| value.into()))?;
    let target_id = field.id.clone();
    let same = |option: &str| WordSet::of_choice(option) == WordSet::of_choice(&text);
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

fn placeholder(at: usize, view: &PageIndex) -> Option<String> {
    let field = &view.elements[at];
    let (own, wanted) = (field.words(), kind(field));
    let near = own.with(&field.context_words());
    let amounts = view.legend().filter(|(name, _)| words::category(name) == Some(Category::Amount)).count();
    let subject = subject(view.goal());
    let candidates = view.legend().filter_map(|(name, entry)| {
        let (category, label) = (words::category(name)?, label_for(entry, &subject, &near)?);
        // Of these kinds a person has many, and only the label tells which one is meant.
        let many = matches!(
            category,
            Category::Id | Category::Sensitive | Category::Private | Category::Number | Category::Text
        ) || (category == Category::Amount && amounts > 1);
        let by_kind = wanted == Some(category) && (!many || label.shared(&own) > 0);
        let same_owner = [QUALIFIERS, RECIPIENTS].iter().all(|owners| label.only(owners) == near.only(owners));
        if !same_owner || !(by_kind || (!own.is_empty() && label == own)) {
            return None;
        }
        let score = fit(&label, Some(category), field).filter(|score| *score >= STRONG - 0.1)?;
        let preference = if entry.from_goal {
            1.0
        } else if entry.owners.is_empty() {
            0.0
        } else {
            -0.05
        };
        Some((score + preference, spelled(name, &label, at, view)?))
    });
    candidates.reduce(|best, next| if next.0 > best.0 { next } else { best }).map(|(_, text)| text)
}

/// Whom the form is for, as the profile names them.
fn subject(goal: &str) -> String {
    let Some(found) = FOR_A_RELATIVE.captures(goal) else { return ME.into() };
    let relation = found[1].to_lowercase().replace(' ', "-");
    let meant = FAMILY_WORDS.iter().find(|(_, words)| listed(words, &relation));
    meant.map_or(relation, |(relation, _)| (*relation).into())
}

/// A value's label, with its owner where that is not the subject. `None` if the value is of no use for the subject.
fn label_for(entry: &LegendEntry, subject: &str, near: &WordSet) -> Option<WordSet> {
    let label = WordSet::of(&entry.label);
    if entry.from_goal || entry.owners.iter().any(|owner| owner == subject) {
        return Some(label);
    }
    // What the page shows is the user's, and the user's father is not their mother's father.
    if subject != ME {
        return None;
    }
    let mut owners = entry.owners.iter().map(|owner| WordSet::of(owner));
    if entry.owners.is_empty() {
        Some(label)
    } else {
        owners.find(|owner| owner.all_in(near)).map(|owner| label.with(&owner))
    }
}
