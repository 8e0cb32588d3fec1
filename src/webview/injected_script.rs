//! The modules of `injected/` as one classic script, which is all that an engine can inject.

use std::sync::LazyLock;

use crate::module_bundler::bundle_folder;

#[derive(rust_embed::Embed)]
#[folder = "injected"]
struct Injected;

static MODULES: LazyLock<String> = LazyLock::new(|| bundle_folder::<Injected>().script);

pub fn injected_script(bridge: &str) -> String {
    format!("(() => {{\n'use strict';\n{bridge}\nconst modules = {{}};\n{}}})();", *MODULES)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_module_of_the_folder_is_in_the_script() {
        let modules: Vec<_> = Injected::iter().filter(|name| name.ends_with(".js")).collect();
        assert!(modules.len() > 20);
        for name in modules {
            assert!(MODULES.contains(&format!("modules[{name:?}] = ")), "nothing imports {name}");
        }
    }
}
