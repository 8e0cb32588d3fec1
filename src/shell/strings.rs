//! The window's words. The menu and the interface read the same file.

use std::collections::HashMap;
use std::sync::LazyLock;

pub const JSON: &str = include_str!("../../assets/ui/strings.json");

static STRINGS: LazyLock<HashMap<String, String>> =
    LazyLock::new(|| serde_json::from_str(JSON).expect("strings.json maps names to texts"));

pub fn text(name: &'static str) -> &'static str {
    STRINGS.get(name).map_or(name, String::as_str)
}

/// The text, with `value` in place of its `{value}`.
pub fn text_with(name: &'static str, value: &str) -> String {
    text(name).replace("{value}", value)
}
