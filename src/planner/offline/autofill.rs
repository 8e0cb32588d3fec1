//! Fills a field from what the task has seen: a placeholder of its kind, or the text beside the same label.

use std::ops::Range;
use std::sync::LazyLock;

use regex::Regex;

use super::answers;
use super::field_matching::{QUALIFIERS, RECIPIENTS, fit, kind, spelled};
use super::links::{STRONG, WEAK};
use super::page_index::{Control, PageIndex};
use super::words::{self, WordSet, listed};
use crate::protocol::{Action, Category, Element, LegendEntry};

const ME: &str = "me";
const FAMILY_WORDS: [(&str, &str); 5] = [
    ("mother", "mom mum mummy amma maa"),
    ("father", "dad papa appa"),
    ("spouse", "wife husband partner"),
    ("grandmother", "grandma"),
    ("grandfather", "grandpa"),
];

/// Words by which a field asks for a name in another script than Latin.
const SCRIPTS: &str = "script local regional vernacular devanagari hindi marathi tamil telugu kannada malayalam bengali \
    gujarati punjabi odia urdu हिंदी हिन्दी";
const TITLES: &str = "mr mrs ms shri smt sri श्री श्रीमती";

static FOR_SOMEONE: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(?i:\bfill\b.*?\bfor )((?i:(?:my |our |the )?client )?([A-Z]+_\d+)(?:\.[a-z]+)?)").unwrap()
});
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
    let text =
        title(field, view).or_else(|| placeholder(at, view)).or_else(|| beside().map(|(_, value)| value.into()))?;
    let target_id = field.id.clone();
    let same = |option: &str| WordSet::of_choice(option) == WordSet::of_choice(&text);
    match &field.options {
        // The device knows which of the group a hidden value is.
        _ if field.role == "radio" && words::category(&text).is_some() => {
            (peers(field, view).next()?.id == field.id).then_some(Action::Set { target_id, value: text })
        }
        _ if field.is_toggle() => {
            (field.role == "radio" && same(&field.name)).then(|| Action::Set { target_id, value: "true".into() })
        }
        // A list that waits for another has only its prompt.
        Some(options) if options.len() < 2 => None,
        Some(options) => {
            let option = options.iter().find(|option| same(option)).or(words::category(&text).map(|_| &text))?;
            Some(Action::Select { target_id, option: option.clone() })
        }
        None => Some(Action::Type { target_id, text }),
    }
}

fn peers<'a>(radio: &'a Element, view: &PageIndex<'a>) -> impl Iterator<Item = &'a Element> {
    view.elements.iter().filter(|other| other.role == "radio" && other.context == radio.context)
}

/// A list of titles is known by its options, since "Title" may as well be a job's.
fn title(field: &Element, view: &PageIndex) -> Option<String> {
    let radios = peers(field, view).filter(|_| field.role == "radio").map(|radio| &radio.name);
    let titles =
        field.options.iter().flatten().chain(radios).filter(|option| WordSet::of_choice(option).has(TITLES)).count();
    let is_anothers = !field.words().with(&field.context_words()).only(QUALIFIERS).is_empty();
    let subject = subject(view);
    let mut own = view.legend().filter(|(_, entry)| entry.label == "Title" && entry.owners.contains(&subject));
    own.next().filter(|_| titles > 1 && !is_anothers).map(|(name, _)| name.into())
}

fn placeholder(at: usize, view: &PageIndex) -> Option<String> {
    let field = &view.elements[at];
    let (own, wanted) = (if field.role == "radio" { field.context_words() } else { field.words() }, kind(field));
    let near = own.with(&field.context_words());
    let amounts = view.legend().filter(|(name, _)| words::category(name) == Some(Category::Amount)).count();
    let subject = subject(view);
    let candidates = view.legend().filter_map(|(name, entry)| {
        let (category, label) = (words::category(name)?, label_for(entry, &subject, &near)?);
        // Of these kinds a person has many, and only the label tells which one is meant.
        let many = matches!(
            category,
            Category::Id | Category::Sensitive | Category::Private | Category::Number | Category::Text
        ) || (category == Category::Amount && amounts > 1);
        let by_kind = wanted == Some(category) && (!many || label.shared(&own) > 0);
        let same_owner = [QUALIFIERS, RECIPIENTS].iter().all(|owners| label.only(owners) == near.only(owners));
        let is_in_script = category == Category::Name && label.has(SCRIPTS);
        if entry.label == "Title" || (category == Category::Name && is_in_script != own.has(SCRIPTS)) {
            return None;
        }
        if is_in_script && same_owner && own.has("name") && !entry.owners.is_empty() {
            return Some((STRONG, name.into()));
        }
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
        let text = spelled(name, &label, at, view)?;
        // A district, a village or a landmark is no whole address. A city that a list of districts has is its own.
        if category == Category::Address && text == name && label != own && !own.has("address street line1 residence") {
            let may_be_city =
                own.has("district") && field.options.is_some() && entry.parts.iter().any(|part| part == "city");
            return may_be_city.then(|| (WEAK, format!("{name}.city")));
        }
        Some((score + preference, text))
    });
    candidates.reduce(|best, next| if next.0 > best.0 { next } else { best }).map(|(_, text)| text)
}

/// Where the goal names someone of the profile to fill a form for, and who that is.
pub fn named_person<'a>(view: &PageIndex<'a>) -> Option<(Range<usize>, &'a str)> {
    let found = FOR_SOMEONE.captures(view.goal())?;
    let (_, entry) = view.legend().find(|(name, _)| *name == &found[2])?;
    Some((found.get(1)?.range(), entry.owners.first()?))
}

/// Whom the form is for, as the profile names them.
fn subject(view: &PageIndex) -> String {
    let Some(found) = FOR_A_RELATIVE.captures(view.goal()) else {
        return named_person(view).map_or(ME, |(_, owner)| owner).into();
    };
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
