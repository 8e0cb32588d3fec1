//! The language of what the user reads. The planner and the command line always get English.

use std::collections::HashMap;
use std::sync::LazyLock;
use std::sync::atomic::{AtomicBool, Ordering};

use regex::{Captures, Regex};

/// From the English of each message.
static HINDI: LazyLock<HashMap<String, String>> = LazyLock::new(|| {
    serde_json::from_str(include_str!("../assets/hindi/messages.json")).expect("messages.json maps texts to texts")
});
static SLOT: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"\{(\d)\}").expect("a valid pattern"));
static IN_HINDI: AtomicBool = AtomicBool::new(false);

pub fn speak_hindi(hindi: bool) {
    IN_HINDI.store(hindi, Ordering::Relaxed);
}

pub fn speaks_hindi() -> bool {
    IN_HINDI.load(Ordering::Relaxed)
}

/// A message that has no translation stays as it is.
pub fn say(english: &str) -> &str {
    speaks_hindi().then(|| HINDI.get(english)).flatten().map_or(english, String::as_str)
}

/// Puts the values in place of `{0}`, `{1}` and so on, in one pass, so that a value cannot name another.
pub fn say_with(english: &str, values: &[&str]) -> String {
    let value =
        |slot: &Captures| slot[1].parse().ok().and_then(|at: usize| values.get(at).copied()).unwrap_or_default();
    SLOT.replace_all(say(english), value).into_owned()
}

/// An error's clause as a sentence of its own.
pub fn sentence(clause: &str) -> String {
    let mut letters = say(clause).trim_end_matches(['.', '।']).chars();
    let stop = if speaks_hindi() && !letters.as_str().is_ascii() { '।' } else { '.' };
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).chain([stop]).collect()
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;
    use std::path::Path;

    use super::*;

    fn sources(folder: &Path) -> String {
        let read = |path: &Path| if path.is_dir() { sources(path) } else { std::fs::read_to_string(path).unwrap() };
        folder.read_dir().unwrap().map(|entry| read(&entry.unwrap().path())).collect()
    }

    #[test]
    fn a_value_stays_text() {
        assert_eq!(say_with("{1} after {0}", &["{1}", "$0"]), "$0 after {1}");
    }

    #[test]
    fn the_hindi_messages_are_those_of_the_program() {
        let root = Path::new(env!("CARGO_MANIFEST_DIR"));
        let written = sources(&root.join("src"));
        let written = Regex::new(r"\\\n\s*").unwrap().replace_all(&written, "").replace("\\\"", "\"");
        let slots = |text: &str| SLOT.find_iter(text).map(|slot| slot.as_str().to_owned()).collect::<BTreeSet<_>>();
        for (english, hindi) in HINDI.iter() {
            assert!(written.contains(&format!("\"{english}\"")), "no longer said: {english}");
            assert_eq!(slots(english), slots(hindi), "{english}");
        }
        let said = Regex::new(r#"\bsay(?:_with)?\(\s*"([A-Za-z“][^"]*)""#).unwrap();
        let missing: Vec<_> = said.captures_iter(&written).map(|found| found[1].to_owned()).collect();
        assert!(missing.len() > 50);
        assert_eq!(missing.into_iter().filter(|english| !HINDI.contains_key(english)).collect::<Vec<_>>(), [""; 0]);
    }
}
