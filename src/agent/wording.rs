//! Actions and questions in plain words.

use crate::page::Raw;
use crate::protocol::Action;

/// `name` gives the name of the element with an id. Placeholders stay as they are.
pub fn describe(action: &Action, name: &dyn Fn(&String) -> String) -> String {
    describe_with(action, name, &str::to_owned)
}

/// `spell` rewrites the model's own texts, and nothing of the page's.
pub fn describe_with(action: &Action, name: &dyn Fn(&String) -> String, spell: &dyn Fn(&str) -> String) -> String {
    let of = |id: &String| {
        Some(name(id)).filter(|name| !name.is_empty()).map_or("an unnamed element".into(), |name| format!("“{name}”"))
    };
    let on = |id: &Option<String>| id.as_ref().map(|id| format!(" in {}", of(id))).unwrap_or_default();
    match action {
        Action::Click { target_id } => format!("Click {}", of(target_id)),
        Action::DoubleClick { target_id } => format!("Double-click {}", of(target_id)),
        Action::Hover { target_id } => format!("Point at {}", of(target_id)),
        Action::Focus { target_id } => format!("Focus {}", of(target_id)),
        Action::Type { target_id, text } => format!("Type “{}” into {}", spell(text), of(target_id)),
        Action::Fill { fields } => {
            format!("Fill in {}", fields.iter().map(|field| of(&field.target_id)).collect::<Vec<_>>().join(", "))
        }
        Action::Select { target_id, option } => format!("Choose “{}” in {}", spell(option), of(target_id)),
        Action::Set { target_id, value } => format!("Set {} to {}", of(target_id), spell(value)),
        Action::Drag { target_id, to_id } => format!("Drag {} onto {}", of(target_id), of(to_id)),
        Action::Press { key, target_id } => format!("Press {key}{}", on(target_id)),
        Action::Scroll { direction, target_id } => format!("Scroll {direction}{}", on(target_id)),
        Action::Find { text } => format!("Find “{}”", spell(text)),
        Action::Read => "Read on".into(),
        Action::Navigate { url } => format!("Open {}", spell(url)),
        Action::Back => "Go back".into(),
        Action::Forward => "Go forward".into(),
        Action::SwitchTab { tab_id } => format!("Switch to tab {tab_id}"),
        Action::CloseTab { tab_id } => format!("Close tab {tab_id}"),
        Action::Upload { target_id } => format!("Attach a file to {}", of(target_id)),
        Action::Download { target_id } => format!("Download {}", of(target_id)),
        Action::Compare { operands, .. } => format!("Compare {} on this device", spell(&operands.join(", "))),
        Action::Wait => "Wait for the page".into(),
        Action::RequestUserInput { target_id, .. } => format!("Ask you for {}", of(target_id)),
        Action::AskHuman { .. } => "Hand over to you".into(),
        Action::Done { .. } => "Finish".into(),
    }
}

/// "Click “Pay”? It pays or orders, and leaves the task's sites."
pub fn question(action: &str, reasons: &[Raw]) -> Raw {
    let reasons = reasons.iter().map(Raw::expose).collect::<Vec<_>>().join(", and ");
    if reasons.is_empty() { format!("{action}?") } else { format!("{action}? It {reasons}.") }.into()
}

/// An error's clause as a sentence of its own.
pub fn sentence(clause: &str) -> String {
    let mut letters = clause.trim_end_matches('.').chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).chain(['.']).collect()
}
