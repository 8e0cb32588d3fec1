//! Actions in plain words, in the user's language.

use crate::language::{say, say_with};
use crate::protocol::{Action, Direction};

/// `name` gives the name of the element with an id. Placeholders stay as they are.
pub fn describe(action: &Action, name: &dyn Fn(&String) -> String) -> String {
    describe_with(action, name, &str::to_owned)
}

/// `spell` rewrites the model's own texts, and nothing of the page's.
pub fn describe_with(action: &Action, name: &dyn Fn(&String) -> String, spell: &dyn Fn(&str) -> String) -> String {
    let of = |id: &String| {
        let name = Some(name(id)).filter(|name| !name.is_empty());
        name.map_or(say("an unnamed element").into(), |name| format!("“{name}”"))
    };
    let within = |action: String, id: &Option<String>| match id {
        Some(id) => say_with("{0} in {1}", &[&action, &of(id)]),
        None => action,
    };
    match action {
        Action::Click { target_id } => say_with("Click {0}", &[&of(target_id)]),
        Action::DoubleClick { target_id } => say_with("Double-click {0}", &[&of(target_id)]),
        Action::Hover { target_id } => say_with("Point at {0}", &[&of(target_id)]),
        Action::Focus { target_id } => say_with("Focus {0}", &[&of(target_id)]),
        Action::Type { target_id, text } => say_with("Type “{0}” into {1}", &[&spell(text), &of(target_id)]),
        Action::Append { target_id, text } => say_with("Add “{0}” to {1}", &[&spell(text), &of(target_id)]),
        Action::Replace { target_id, old, text } => {
            say_with("Replace “{0}” with “{1}” in {2}", &[&spell(old), &spell(text), &of(target_id)])
        }
        Action::Fill { fields } => {
            say_with("Fill in {0}", &[&fields.iter().map(|field| of(&field.target_id)).collect::<Vec<_>>().join(", ")])
        }
        Action::Select { target_id, option } => say_with("Choose “{0}” in {1}", &[&spell(option), &of(target_id)]),
        Action::Set { target_id, value } => say_with("Set {0} to {1}", &[&of(target_id), &spell(value)]),
        Action::Drag { target_id, to_id } => say_with("Drag {0} onto {1}", &[&of(target_id), &of(to_id)]),
        Action::Press { key, target_id } => within(say_with("Press {0}", &[&key.to_string()]), target_id),
        Action::Scroll { direction, target_id } => within(scrolling(*direction).into(), target_id),
        Action::Find { text } => say_with("Find “{0}”", &[&spell(text)]),
        Action::Read => say("Read on").into(),
        Action::Navigate { url } => say_with("Open {0}", &[&spell(url)]),
        Action::Back => say("Go back").into(),
        Action::Forward => say("Go forward").into(),
        Action::SwitchTab { tab_id } => say_with("Switch to tab {0}", &[tab_id]),
        Action::CloseTab { tab_id } => say_with("Close tab {0}", &[tab_id]),
        Action::Upload { target_id } => say_with("Attach a file to {0}", &[&of(target_id)]),
        Action::Download { target_id } => say_with("Download {0}", &[&of(target_id)]),
        Action::Compare { operands, .. } => say_with("Compare {0} on this device", &[&spell(&operands.join(", "))]),
        Action::Reveal { placeholders, .. } => say_with("Ask to see {0}", &[&placeholders.join(", ")]),
        Action::Wait => say("Wait for the page").into(),
        Action::RequestUserInput { target_id, .. } => say_with("Ask you for {0}", &[&of(target_id)]),
        Action::AskHuman { .. } => say("Hand over to you").into(),
        Action::Done { .. } => say("Finish").into(),
    }
}

fn scrolling(direction: Direction) -> &'static str {
    match direction {
        Direction::Up => say("Scroll up"),
        Direction::Down => say("Scroll down"),
        Direction::Left => say("Scroll left"),
        Direction::Right => say("Scroll right"),
    }
}
