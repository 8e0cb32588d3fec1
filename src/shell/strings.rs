//! The window's words. The menu and the interface read the same file, in the language of the moment.

use std::collections::HashMap;
use std::sync::LazyLock;

use crate::language::speaks_hindi;

const FILES: [&str; 2] =
    [include_str!("../../assets/ui/strings.json"), include_str!("../../assets/hindi/interface.json")];

static STRINGS: [LazyLock<HashMap<String, String>>; 2] = [LazyLock::new(|| read(0)), LazyLock::new(|| read(1))];

fn read(file: usize) -> HashMap<String, String> {
    serde_json::from_str(FILES[file]).expect("the file maps names to texts")
}

pub fn json() -> &'static str {
    FILES[usize::from(speaks_hindi())]
}

pub fn text(name: &'static str) -> &'static str {
    STRINGS[usize::from(speaks_hindi())].get(name).map_or(name, String::as_str)
}

/// The text, with `value` in place of its `{value}`.
pub fn text_with(name: &'static str, value: &str) -> String {
    text(name).replace("{value}", value)
}

#[cfg(test)]
mod tests {
    use std::collections::{BTreeMap, BTreeSet};

    use strum::IntoEnumIterator;

    use super::*;
    use crate::protocol::{Category, KeepRule, Level, Reason, Rule};

    #[test]
    fn every_decision_has_its_words() {
        fn names<T: IntoEnumIterator + std::fmt::Display>(prefix: &str) -> Vec<String> {
            T::iter().map(|variant| format!("{prefix}.{variant}")).collect()
        }
        let of_levels = ["level", "here", "hides", "tells"].map(names::<Level>).concat();
        let others = [names::<Category>("category"), names::<Rule>("rule"), names::<KeepRule>("keep")].concat();
        let mut missing = [of_levels, others, names::<Reason>("reason")].concat();
        missing.retain(|name| !STRINGS[0].contains_key(name));
        assert_eq!(missing, [""; 0]);
    }

    #[test]
    fn both_languages_have_the_same_texts_and_slots() {
        let slot = regex::Regex::new(r"\{\w+\}").unwrap();
        let slots = |text: &str| slot.find_iter(text).map(|slot| slot.as_str().to_owned()).collect::<BTreeSet<_>>();
        let shape = |file| read(file).into_iter().map(|(name, text)| (name, slots(&text))).collect::<BTreeMap<_, _>>();
        assert_eq!(shape(0), shape(1));
    }
}
