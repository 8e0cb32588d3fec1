//! The doors are shut inside the crate too, where a `compile_fail` test cannot look.

use std::path::Path;

use regex::Regex;

use crate::module_dependencies::{source_folder, sources};

/// For each proof type: its file, and all in that file that the rest of the crate can use.
const DOORS: [(&str, &str, &[&str]); 4] = [
    ("Sealed", "gate/sealed.rs", &["request", "bytes"]),
    ("Permit", "guard/permit.rs", &["operation", "may_submit"]),
    ("Consent", "consent/mod.rs", &["subject", "spend"]),
    ("ShortcutGoal", "guard/direct_commands.rs", &["in_goal", "action"]),
];

/// Each way to make one of them, and the files that may use it.
const MAKERS: [(&str, &[&str]); 6] = [
    (r"Sealed::new\(", &["gate/mod.rs", "gate/server_check.rs"]),
    (r"Permit::new\(", &["guard/batch.rs", "guard/mod.rs", "guard/page_initiated.rs"]),
    (r"\bConsent\(", &["consent/mod.rs"]),
    (r"\bseal_received\b", &["gate/mod.rs", "gate/server_check.rs", "server/plan_route.rs"]),
    (
        r"\bOwnWords for ",
        &["agent/step_problem.rs", "guard/refusal.rs", "sanitize/outgoing_text.rs", "sanitize/placeholder_error.rs"],
    ),
    (r"\bApprover for ", &["cli/inspect.rs", "cli/terminal.rs", "shell/task_report.rs"]),
];

fn product_code(path: &Path) -> String {
    let source = std::fs::read_to_string(path).unwrap();
    let product = source.split("#[cfg(test)]\nmod tests {").next().unwrap();
    Regex::new(r"(?m)^\s*//.*").unwrap().replace_all(product, "").into()
}

/// The type's fields and functions that are visible beyond its folder, and the traits that could make one.
fn openings(name: &str, source: &str) -> Vec<String> {
    let blocks = format!(
        r"(?ms)^(?:#\[[^\n]*\n)*(?:pub struct {name}\b(?:[^\n]*;$|.*?^\}})|impl[^\n]*\b{name}\b[^\n]*\{{$.*?^\}})"
    );
    let opening = r"[\s(]pub(?:\(crate\)|\(in [^)]*\))? (?:const |async |unsafe )*(?:fn )?(\w+)|\b(Default|Clone|Deserialize|From|TryFrom|FromStr)\b";
    let (blocks, opening) = (Regex::new(&blocks).unwrap(), Regex::new(opening).unwrap());
    let found = blocks.find_iter(source).flat_map(|block| opening.captures_iter(block.as_str()));
    let names = found.map(|found| found.get(1).or(found.get(2)).unwrap().as_str().to_owned());
    names.filter(|name| name != "struct").collect()
}

#[test]
fn no_constructor_is_visible_in_the_rest_of_the_crate() {
    for (name, file, readers) in DOORS {
        assert_eq!(openings(name, &product_code(&source_folder().join(file))), readers, "{name}");
    }
}

#[test]
fn each_way_of_opening_a_door_is_seen() {
    let (sealed, consent) =
        (product_code(&source_folder().join(DOORS[0].1)), product_code(&source_folder().join(DOORS[2].1)));
    for (name, source, opening) in [
        ("Sealed", sealed.replace("pub(super) fn new", "pub(crate) fn new"), "new"),
        ("Sealed", sealed.replace("    request: PlanRequest,", "    pub request: PlanRequest,"), "request"),
        ("Sealed", sealed.replace("pub struct", "#[derive(Default)]\npub struct"), "Default"),
        ("Sealed", sealed.clone() + "impl From<PlanRequest> for Sealed {\n}", "From"),
        ("Consent", consent.replace("Consent<T>(T)", "Consent<T>(pub T)"), "T"),
    ] {
        let found = openings(name, &source);
        assert!(found.len() == 3 && found.contains(&opening.into()), "{opening}: {found:?}");
    }
}

#[test]
fn only_these_files_make_a_proof() {
    let files = sources(source_folder());
    for (maker, allowed) in MAKERS {
        let pattern = Regex::new(maker).unwrap();
        let using = files.iter().filter(|path| pattern.is_match(&product_code(path)));
        let mut using: Vec<_> =
            using.map(|path| path.strip_prefix(source_folder()).unwrap().to_str().unwrap()).collect();
        using.sort();
        assert_eq!(using, allowed, "{maker}");
    }
}
