//! Generates the `.d.ts` files from Rust's types, for the tests that compare them. `make types` writes them.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::path::Path;

use ts_rs::{Config, TS, TypeVisitor};

/// By their names.
#[derive(Default)]
pub struct Declarations(BTreeMap<String, String>);

impl Declarations {
    /// Adds the type, and all that it uses.
    pub fn add<T: TS + ?Sized + 'static>(&mut self) {
        let config = Config::new().with_large_int("number");
        if T::output_path().is_none() {
            // A list, a map or a primitive, which needs no declaration of its own.
            return T::visit_generics(self);
        }
        if let Entry::Vacant(entry) = self.0.entry(T::ident(&config)) {
            let declaration = format!("{}export {}\n", T::docs().unwrap_or_default(), T::decl(&config));
            entry.insert(declaration);
            T::visit_dependencies(self);
        }
    }

    pub fn add_union<'a>(&mut self, name: &str, texts: impl Iterator<Item = &'a str>) {
        let members: String = texts.map(|text| format!("\n  | {text:?}")).collect();
        self.0.insert(name.into(), format!("export type {name} ={members};\n"));
    }

    pub fn compare_with(self, file: &str) {
        let declarations = Vec::from_iter(self.0.into_values()).join("\n").replace(" \n", "\n");
        let generated = format!("// Generated from the Rust types by `make types`. Do not edit.\n\n{declarations}");
        let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(file);
        if std::env::var_os("WRITE_TYPES").is_some() {
            std::fs::write(&path, &generated).unwrap();
        }
        assert!(std::fs::read_to_string(path).unwrap() == generated, "{file} is out of date: run `make types`");
    }
}

impl TypeVisitor for Declarations {
    fn visit<T: TS + ?Sized + 'static>(&mut self) {
        self.add::<T>();
    }
}
