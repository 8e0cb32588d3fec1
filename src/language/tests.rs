//! The catalogues against each other, and against the code that uses them.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use regex::Regex;

use super::*;

fn arguments_of(parts: &[MessagePart]) -> BTreeSet<&'static str> {
    let of_part = |part: &MessagePart| match part {
        MessagePart::Text(_) => BTreeSet::new(),
        MessagePart::Argument { argument } => [*argument].into(),
        MessagePart::Choice { by, variants } => {
            variants.values().flat_map(|parts| arguments_of(parts)).chain([*by]).collect()
        }
    };
    parts.iter().flat_map(of_part).collect()
}

/// Each message's arguments.
fn shape(language: Language) -> BTreeMap<&'static str, BTreeSet<&'static str>> {
    let mut shape = BTreeMap::new();
    for (id, parts) in language.own_patterns() {
        let parts = parts.unwrap_or_else(|| panic!("{id} uses more than text, arguments and choices"));
        assert!(shape.insert(id, arguments_of(&parts)).is_none(), "{id} stands twice");
    }
    shape
}

fn sources(path: &Path) -> String {
    match path.read_dir() {
        Ok(entries) => entries.map(|entry| sources(&entry.unwrap().path())).collect(),
        Err(_) if path.ends_with("messages.d.ts") || path.ends_with("language/tests.rs") => String::new(),
        Err(_) => std::fs::read_to_string(path).unwrap().lines().filter(|line| !line.starts_with("///")).collect(),
    }
}

fn source_of(folder: &str) -> String {
    sources(&Path::new(env!("CARGO_MANIFEST_DIR")).join(folder))
}

fn hindi() -> Language {
    Language::named("hindi").unwrap()
}

#[test]
fn every_file_is_a_language_with_every_message_and_its_arguments() {
    assert_eq!(Language::all().count(), Files::iter().count());
    let english = shape(Language::ENGLISH);
    for language in Language::all() {
        let own = shape(language);
        let differing = english.keys().chain(own.keys()).filter(|id| english.get(*id) != own.get(*id));
        assert_eq!(Vec::from_iter(differing), [&""; 0], "in {}", language.id());
    }
}

/// The names of a call's arguments, from the text that follows its id.
fn names_in(call: &str) -> BTreeSet<&str> {
    let (mut names, mut depth, mut in_text) = (BTreeSet::new(), 0, false);
    for (at, letter) in call.char_indices() {
        match letter {
            '"' => in_text = !in_text,
            _ if in_text => {}
            '(' | '[' | '{' => depth += 1,
            ')' if depth == 0 => break,
            ')' | ']' | '}' => depth -= 1,
            ',' if depth == 0 => {
                names.extend(call[at + 1..].trim_start().split([' ', ',', ')']).next().filter(|name| !name.is_empty()))
            }
            _ => {}
        }
    }
    names
}

#[test]
fn each_call_names_a_message_and_gives_just_its_arguments() {
    let (source, english) = (source_of("src"), shape(Language::ENGLISH));
    let calls: Vec<_> = Regex::new(r#"tr!\(\s*"([\w-]+)""#).unwrap().captures_iter(&source).collect();
    assert!(calls.len() > 300);
    for call in calls {
        assert_eq!(english.get(&call[1]), Some(&names_in(&source[call.get_match().end()..])), "{}", &call[1]);
    }
}

#[test]
fn no_message_is_idle() {
    let source = source_of("src") + &source_of("assets/ui");
    // The interface builds some ids, such as `stage-${stage}`, and its type checker knows which exist.
    let built = Regex::new(r"`([a-z]+)-\$\{|\$\{\w+\}-(\w+)`").unwrap();
    let groups: BTreeSet<_> = built.captures_iter(&source).filter_map(|id| Some(id.get(1)?.as_str())).collect();
    let is_built = |group: &str| groups.contains(group) || ["hides", "tells", "start", "private"].contains(&group);
    let is_used = |id: &str| source.contains(&format!("\"{id}\"")) || is_built(id.split('-').next().unwrap());
    assert_eq!(Vec::from_iter(shape(Language::ENGLISH).into_keys().filter(|id| !is_used(id))), [""; 0]);
}

#[test]
fn a_value_stays_text() {
    assert_eq!(tr!("do-set", target = "{ $value }", value = "007.50"), "Set { $value } to 007.50");
}

#[test]
fn a_count_chooses_its_plural_by_the_languages_rules() {
    let steps = |count: u32| tr!("task-step-limit", count);
    assert_eq!([steps(1), steps(0)], ["The goal was not reached in 1 step.", "The goal was not reached in 0 steps."]);
    // Hindi counts nothing as it counts one.
    let found = |count: u32| hindi().during(|| tr!("find-count", count));
    assert_eq!([found(0), found(1), found(2)], ["0 मिला", "1 मिला", "2 मिले"]);
}

#[test]
fn a_language_is_found_by_each_of_its_names_and_by_the_desktops_locale() {
    assert!(["hi", "हिन्दी", "हिंदी"].into_iter().all(|name| Language::named(name) == Some(hindi())));
    assert_eq!([Language::named("en"), Language::named("system")], [Some(Language::ENGLISH), None]);
    let locales = ["hi_IN.UTF-8", "hi:en", "de_DE", ""].map(Language::of_locale);
    assert_eq!(locales, [hindi(), hindi(), Language::ENGLISH, Language::ENGLISH]);
}

#[test]
fn a_sentence_ends_as_its_language_does_and_a_planner_gets_english() {
    assert_eq!(sentence("the page is gone."), "The page is gone.");
    hindi().during(|| {
        assert_eq!(sentence("पेज नहीं है।"), "पेज नहीं है।");
        assert_eq!(in_english(|| tr!("do-back")), "Go back");
        assert!(!tr!("do-back").is_ascii());
    });
}
