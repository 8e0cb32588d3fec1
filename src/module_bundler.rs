//! Joins ES modules into one script. Each module becomes a function, and so keeps its own scope. The script fills an
//! object `modules`, which the caller declares, with each module's exports.

use std::collections::HashMap;
use std::sync::LazyLock;

use regex::{Captures, Regex};

static IMPORT: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r#"(?m)^import \{([^}]*)\} from "\./([a-z0-9_.-]+)";"#).expect("a valid pattern"));
static EXPORT: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(?m)^export ((?:async )?(?:function\*?|class|const) ([A-Za-z0-9_]+))").expect("a valid pattern")
});

#[derive(Debug, PartialEq, thiserror::Error)]
pub enum BundleError {
    #[error("there is no module {0}")]
    Missing(String),
    #[error("{0} imports itself through other modules")]
    Cycle(String),
    #[error("{0} may import only names, and export only functions, classes and constants")]
    Unsupported(String),
}

#[derive(Default)]
pub struct Bundle {
    pub script: String,
    /// The names that each module exports, by its own name.
    pub exports: HashMap<String, Vec<String>>,
}

/// From the `main.js` of a folder that is built in.
pub fn bundle_folder<Folder: rust_embed::Embed>() -> Bundle {
    let source = |name: &str| Some(String::from_utf8_lossy(&Folder::get(name)?.data).into_owned());
    bundle("main.js", &source).expect("a test has bundled the same modules")
}

/// Each module comes after those that it imports, which is the order in which ES modules run.
fn bundle(entry: &str, source: &dyn Fn(&str) -> Option<String>) -> Result<Bundle, BundleError> {
    let mut bundler = Bundler { source, begun: Vec::new(), made: Bundle::default() };
    bundler.add(entry)?;
    Ok(bundler.made)
}

struct Bundler<'a> {
    source: &'a dyn Fn(&str) -> Option<String>,
    begun: Vec<String>,
    made: Bundle,
}

impl Bundler<'_> {
    fn add(&mut self, name: &str) -> Result<(), BundleError> {
        let name = name.to_owned();
        if self.made.exports.contains_key(&name) {
            return Ok(());
        }
        if self.begun.contains(&name) {
            return Err(BundleError::Cycle(name));
        }
        self.begun.push(name.clone());
        let source = (self.source)(&name).ok_or_else(|| BundleError::Missing(name.clone()))?;
        for import in IMPORT.captures_iter(&source) {
            self.add(&import[2])?;
        }
        let exports: Vec<_> = EXPORT.captures_iter(&source).map(|export| export[2].to_owned()).collect();
        let as_constants =
            |import: &Captures| format!("const {{{}}} = modules[{:?}];", import[1].replace(" as ", ": "), &import[2]);
        let body = EXPORT.replace_all(&IMPORT.replace_all(&source, as_constants), "$1").into_owned();
        if body.lines().any(|line| line.starts_with("import ") || line.starts_with("export ")) {
            return Err(BundleError::Unsupported(name));
        }
        self.made.script +=
            &format!("modules[{name:?}] = (() => {{\n{body}return {{ {} }};\n}})();\n", exports.join(", "));
        self.made.exports.insert(name, exports);
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn bundled(modules: &[(&str, &str)]) -> Result<String, BundleError> {
        let source = |name: &str| modules.iter().find(|(own, _)| *own == name).map(|(_, source)| format!("{source}\n"));
        Ok(bundle("a.js", &source)?.script)
    }

    #[test]
    fn each_module_has_its_own_scope_and_comes_after_its_imports() {
        let a = "import { stop as halt } from \"./b.js\";\nconst own = 1;";
        let script = bundled(&[("a.js", a), ("b.js", "const own = 2;\nexport function stop() {}")]).unwrap();
        let b = "modules[\"b.js\"] = (() => {\nconst own = 2;\nfunction stop() {}\nreturn { stop };\n})();\n";
        let a = "modules[\"a.js\"] = (() => {\nconst { stop: halt } = modules[\"b.js\"];\nconst own = 1;\nreturn {  };\n})();\n";
        assert_eq!(script, [b, a].concat());
    }

    #[test]
    fn what_would_not_run_as_it_was_checked_is_refused() {
        let (imports_a, imports_b) = ("import { x } from \"./a.js\";", "import { x } from \"./b.js\";");
        assert_eq!(bundled(&[("a.js", imports_b)]), Err(BundleError::Missing("b.js".into())));
        assert_eq!(bundled(&[("a.js", imports_b), ("b.js", imports_a)]), Err(BundleError::Cycle("a.js".into())));
        for source in ["export let count = 0;", "export default 1;", "import * as b from \"./b.js\";"] {
            assert_eq!(bundled(&[("a.js", source)]), Err(BundleError::Unsupported("a.js".into())));
        }
    }
}
