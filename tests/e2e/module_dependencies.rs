//! Each folder of `src/` depends only on those above it in the code map, and on none that it must not know.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use regex::Regex;

/// From the top. Each comes with the modules above it, and the crates, that it must not name.
const LAYERS: [(&str, &[&str]); 29] = [
    ("platform", &[]),
    ("module_bundler", &[]),
    ("crash", &[]),
    ("logging", &[]),
    ("web_address", &[]),
    ("downloads", &[]),
    ("protocol", &[]),
    ("language", &["protocol"]),
    ("page", &[]),
    ("consent", &[]),
    ("inference", &["page"]),
    ("detect", &["reqwest", "axum"]),
    ("sanitize", &["reqwest", "axum"]),
    ("gate", &["reqwest", "axum"]),
    ("guard", &["reqwest", "axum"]),
    ("tables", &["reqwest", "axum"]),
    ("documents", &["reqwest", "axum"]),
    ("planner", &["page", "detect", "sanitize", "tables", "documents"]),
    ("server", &["inference"]),
    ("store", &[]),
    ("trackers", &[]),
    ("routine", &["planner", "server", "reqwest"]),
    ("agent", &["indicatif", "clap"]),
    ("engine", &["detect", "sanitize", "gate", "guard", "store", "routine", "agent"]),
    ("webview", &["agent"]),
    ("demo", &["agent"]),
    ("shell", &[]),
    ("cli", &["shell"]),
    ("mcp", &["shell", "cli"]),
];
const WINDOW_CRATES: [&str; 4] = ["tao", "wry", "muda", "rfd"];
const ENGINE_CRATES: [&str; 3] = ["gtk", "webkit2gtk", "javascriptcore"];
const PLATFORM_CRATES: [&str; 2] = ["libc", "dbus_secret_service_keyring_store"];
const NOT_PRODUCT: [&str; 6] = ["tests", "crash_tests", "testing", "fuzz", "microbench", "typescript"];
const WITH_WINDOWS: [&str; 3] = ["engine", "shell", "cli"];

pub fn source_folder() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("src")
}

/// Unit tests, fuzz targets and benchmarks may drive any stage, so their files are left out.
pub fn sources(path: PathBuf) -> Vec<PathBuf> {
    match path.read_dir() {
        _ if path.file_stem().is_some_and(|name| NOT_PRODUCT.iter().any(|left_out| name == *left_out)) => Vec::new(),
        Ok(entries) => entries.flat_map(|entry| sources(entry.unwrap().path())).collect(),
        Err(_) => Vec::from_iter(Some(path).filter(|path| path.extension() == Some("rs".as_ref()))),
    }
}

/// The crate's own modules and the other crates that a file names. `depth` times `super` leads to the crate's root.
fn named_in(source: &str, depth: usize) -> BTreeSet<String> {
    let code = Regex::new(r"(?m)^\s*//.*").unwrap().replace_all(source, "");
    let from_root = Regex::new(&format!(r"(?:\bcrate::|(?:super::){{{depth},}})(\w+|\{{[^;]*)")).unwrap();
    let (first_word, outside) = (Regex::new(r"(?:^|[{,]\s*)([a-z_]+)").unwrap(), Regex::new(r"[^:\w](\w+)::").unwrap());
    let paths = from_root.captures_iter(&code).map(|path| path.get(1).unwrap().as_str());
    let modules = paths.flat_map(|path| first_word.captures_iter(path)).map(|word| word[1].to_owned());
    let is_module = |name: &String| LAYERS.iter().any(|(layer, _)| layer == name);
    let crates = outside.captures_iter(&code).map(|word| word[1].to_owned()).filter(|name| !is_module(name));
    modules.filter(is_module).chain(crates).collect()
}

fn forbidden_in(file: &Path, source: &str) -> Vec<String> {
    let layer = Path::new(file.iter().next().unwrap()).file_stem().unwrap().to_str().unwrap();
    let place = LAYERS.iter().position(|(name, _)| *name == layer).unwrap_or_else(|| panic!("{layer} has no place"));
    let mut forbidden: Vec<_> = LAYERS[place + 1..].iter().map(|(name, _)| name).chain(LAYERS[place].1).collect();
    forbidden.extend(WINDOW_CRATES.iter().filter(|_| !WITH_WINDOWS.contains(&layer)));
    forbidden.extend(ENGINE_CRATES.iter().filter(|_| !file.starts_with("engine/webkitgtk")));
    forbidden.extend(PLATFORM_CRATES.iter().filter(|_| layer != "platform"));
    let depth = file.iter().count() - usize::from(file.ends_with("mod.rs"));
    named_in(source, depth).into_iter().filter(|name| forbidden.contains(&&name.as_str())).collect()
}

#[test]
fn dependencies_point_upwards() {
    let files = sources(source_folder());
    assert!(files.len() > 100);
    let mut faults = Vec::new();
    for path in files.iter().filter(|path| !path.ends_with("src/lib.rs") && !path.ends_with("src/main.rs")) {
        let (file, source) = (path.strip_prefix(source_folder()).unwrap(), std::fs::read_to_string(path).unwrap());
        let product = source.split("#[cfg(test)]\nmod tests {").next().unwrap();
        faults.extend(forbidden_in(file, product).into_iter().map(|name| format!("{} names {name}", file.display())));
    }
    assert_eq!(faults, [""; 0]);
}

#[test]
fn each_way_of_naming_a_module_is_seen() {
    for (file, source, forbidden) in [
        ("gate/mod.rs", "use crate::planner::Planner;", vec!["planner"]),
        ("gate/mod.rs", "use crate::{\n page::Raw,\n store, agent::{Task}};", vec!["agent", "store"]),
        ("gate/mod.rs", "fn f() { super::shell::open() }", vec!["shell"]),
        ("gate/sealed.rs", "use super::super::cli;", vec!["cli"]),
        ("planner/http.rs", "use crate::page::RawPage;", vec!["page"]),
        ("shell/menu.rs", "use gtk::prelude::*;", vec!["gtk"]),
        ("engine/mod.rs", "use crate::webview::Tab;", vec!["webview"]),
        ("store/mod.rs", "fn f() { libc::umask(0) }", vec!["libc"]),
        ("agent/mod.rs", "use tao::window::Window;", vec!["tao"]),
        ("inference/model.rs", "// crate::agent\nuse super::store::State;", vec![]),
    ] {
        assert_eq!(forbidden_in(Path::new(file), source), forbidden, "{source}");
    }
}

#[test]
fn only_the_engine_and_the_platform_name_theirs() {
    let (engine, system) =
        (Regex::new(r"WebKit|GTK|webkit\.").unwrap(), Regex::new(r"::unix\b|target_os|/proc/").unwrap());
    let scripts = source_folder().with_file_name("injected").read_dir().unwrap().map(|entry| entry.unwrap().path());
    for path in sources(source_folder()).into_iter().chain(scripts) {
        let source = std::fs::read_to_string(&path).unwrap();
        let is_in = |folder| path.starts_with(source_folder().join(folder));
        assert!(is_in("engine") || !engine.is_match(&source), "{} names an engine", path.display());
        assert!(is_in("engine") || is_in("platform") || !system.is_match(&source), "{} names a system", path.display());
    }
}

/// The files beside it that a file names.
fn neighbours_in(path: &Path) -> Vec<PathBuf> {
    let source = std::fs::read_to_string(path).unwrap();
    let product = source.split("#[cfg(test)]\nmod tests {").next().unwrap();
    let (paths, word) = (Regex::new(r"super::(\w+|\{[^;]*)").unwrap(), Regex::new(r"\b[a-z_]+\b").unwrap());
    let words = paths.find_iter(product).flat_map(|path| word.find_iter(path.as_str()));
    words.map(|word| path.with_file_name(format!("{}.rs", word.as_str()))).filter(|file| file.exists()).collect()
}

#[test]
fn no_files_import_each_other_in_a_circle() {
    let files = sources(source_folder()).into_iter().filter(|path| !path.ends_with("mod.rs"));
    let mut left: BTreeMap<_, _> = files.map(|path| (path.clone(), neighbours_in(&path))).collect();
    assert!(left.values().flatten().count() > 100);
    while let Some(leaf) = left.iter().find(|(_, used)| used.iter().all(|file| !left.contains_key(file))) {
        let leaf = leaf.0.clone();
        left.remove(&leaf);
    }
    assert!(left.is_empty(), "these are in a circle, or use one: {:?}", left.keys());
}
