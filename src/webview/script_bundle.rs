//! Joins the modules in `injected/` into the one classic script that WebKit can inject.

use std::sync::LazyLock;

use regex::Regex;

#[derive(rust_embed::Embed)]
#[folder = "injected"]
struct Injected;

/// The only module that does anything when it loads, so it comes last.
const ENTRY: &str = "channel.js";

/// The modules share one scope here, so their `import` and `export` words can simply go.
pub static SCRIPT: LazyLock<String> = LazyLock::new(|| {
    let mut names: Vec<_> = Injected::iter().filter(|name| name.ends_with(".js")).collect();
    names.sort_by_key(|name| name == ENTRY);
    let sources = names.iter().filter_map(|name| Injected::get(name));
    let modules: String = sources.map(|file| String::from_utf8_lossy(&file.data).into_owned()).collect();
    let module_syntax = Regex::new(r"(?m)^import [^;]+;|^export ").expect("a valid pattern");
    format!("(() => {{\n'use strict';\n{}}})();", module_syntax.replace_all(&modules, ""))
});

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_two_modules_declare_the_same_name() {
        let declaration = Regex::new(r"(?m)^(?:async )?(?:function\*?|class|const|let) (\w+)").unwrap();
        let mut names: Vec<_> = declaration.captures_iter(&SCRIPT).map(|found| found[1].to_owned()).collect();
        names.sort();
        assert!(names.len() > 100);
        assert_eq!(names.windows(2).find(|pair| pair[0] == pair[1]), None);
    }
}
