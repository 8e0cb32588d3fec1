//! Actions in plain words, in the user's language.

use crate::language::tr;
use crate::protocol::{Action, Direction};

/// `name` gives the name of the element with an id. Placeholders stay as they are.
pub fn describe(action: &Action, name: &dyn Fn(&String) -> String) -> String {
    describe_with(action, name, &str::to_owned)
}

/// `spell` rewrites the model's own texts, and nothing of the page's.
pub fn describe_with(action: &Action, name: &dyn Fn(&String) -> String, spell: &dyn Fn(&str) -> String) -> String {
    let of = |id: &String| {
        let name = Some(name(id)).filter(|name| !name.is_empty());
        name.map_or_else(|| tr!("do-unnamed"), |name| format!("“{name}”"))
    };
    let within = |action: String, id: &Option<String>| match id {
        Some(id) => tr!("do-within", action, target = of(id)),
        None => action,
    };
    match action {
        Action::Click { target_id } => tr!("do-click", target = of(target_id)),
        Action::DoubleClick { target_id } => tr!("do-double-click", target = of(target_id)),
        Action::Hover { target_id } => tr!("do-hover", target = of(target_id)),
        Action::Focus { target_id } => tr!("do-focus", target = of(target_id)),
        Action::Type { target_id, text } => tr!("do-type", text = spell(text), target = of(target_id)),
        Action::Append { target_id, text } => tr!("do-append", text = spell(text), target = of(target_id)),
        Action::Replace { target_id, old, text } => {
            tr!("do-replace", old = spell(old), text = spell(text), target = of(target_id))
        }
        Action::Fill { fields } => {
            tr!("do-fill", targets = fields.iter().map(|field| of(&field.target_id)).collect::<Vec<_>>().join(", "))
        }
        Action::Select { target_id, option } => tr!("do-select", option = spell(option), target = of(target_id)),
        Action::Set { target_id, value } if value == "true" => tr!("do-tick", target = of(target_id)),
        Action::Set { target_id, value } if value == "false" => tr!("do-untick", target = of(target_id)),
        Action::Set { target_id, value } => tr!("do-set", target = of(target_id), value = spell(value)),
        Action::Drag { target_id, to_id } => tr!("do-drag", target = of(target_id), onto = of(to_id)),
        Action::Press { key, target_id } => within(tr!("do-press", key), target_id),
        Action::Scroll { direction, target_id } => within(scrolling(*direction), target_id),
        Action::Find { text } => tr!("do-find", text = spell(text)),
        Action::Read => tr!("do-read"),
        Action::Navigate { url } => tr!("do-navigate", url = spell(url)),
        Action::Back => tr!("do-back"),
        Action::Forward => tr!("do-forward"),
        Action::SwitchTab { tab_id } => tr!("do-switch-tab", tab = tab_id),
        Action::CloseTab { tab_id } => tr!("do-close-tab", tab = tab_id),
        Action::Upload { target_id } => tr!("do-upload", target = of(target_id)),
        Action::Download { target_id } => tr!("do-download", target = of(target_id)),
        Action::Compare { operands, .. } => tr!("do-compare", operands = spell(&operands.join(", "))),
        Action::Query { sql } => tr!("do-query", sql = spell(sql)),
        Action::Collect { target_id, .. } => tr!("do-collect", target = of(target_id)),
        Action::Export { format, .. } => tr!("do-export", format = format.name()),
        Action::Reveal { placeholders, .. } => tr!("do-reveal", placeholders = placeholders.join(", ")),
        Action::Wait => tr!("do-wait"),
        Action::RequestUserInput { target_id, .. } => tr!("do-request-input", target = of(target_id)),
        Action::AskHuman { .. } => tr!("do-ask-human"),
        Action::Done { .. } => tr!("do-done"),
    }
}

fn scrolling(direction: Direction) -> String {
    match direction {
        Direction::Up => tr!("do-scroll-up"),
        Direction::Down => tr!("do-scroll-down"),
        Direction::Left => tr!("do-scroll-left"),
        Direction::Right => tr!("do-scroll-right"),
    }
}
