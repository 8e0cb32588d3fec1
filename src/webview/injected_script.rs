//! The modules of `injected/` as one classic script, which is all that an engine can inject.

use std::sync::LazyLock;

use crate::engine::{Engine, View};
use crate::module_bundler::bundle_folder;

#[derive(rust_embed::Embed)]
#[folder = "injected"]
struct Injected;

pub static SCRIPT: LazyLock<String> = LazyLock::new(|| {
    format!(
        "(() => {{\n'use strict';\nconst postToApp = {};\n{}\nconst modules = {{}};\n{}}})();",
        View::POST_TO_APP,
        View::FRAMED_PDF_BODY,
        bundle_folder::<Injected>().script
    )
});

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_module_of_the_folder_is_in_the_script() {
        let modules: Vec<_> = Injected::iter().filter(|name| name.ends_with(".js")).collect();
        assert!(modules.len() > 20);
        for name in modules {
            assert!(SCRIPT.contains(&format!("modules[{name:?}] = ")), "nothing imports {name}");
        }
    }
}
