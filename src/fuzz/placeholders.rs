//! A value, a model's text and a field's description, through the placeholder map and back.

use strum::IntoEnumIterator;

use crate::page::{Field, Origin};
use crate::protocol::Category;
use crate::sanitize::{Destination, Vault};

pub fn run(input: &str) {
    let [value, text, label, field] = super::parts(input);
    let field: Field = serde_json::from_str(field).unwrap_or_default();
    for category in Category::iter().filter(|category| category.has_placeholder()) {
        let mut vault = Vault::default();
        let Some(name) = vault.learn(&value.into(), category, label, &Origin::default()) else { continue };
        let restore = |text: &str, destination| vault.restore(text, destination);

        let whole = restore(&name, Destination::User).unwrap();
        assert!(whole.uses.len() == 1 && whole.uses[0].value == whole.text, "a value was restored twice");
        let in_url = restore(&name, Destination::Url).unwrap().text;
        assert!(in_url.expose().chars().all(|it| it == '%' || it.is_ascii_alphanumeric()), "a value shapes a URL");

        for text in [name.clone(), text.replace('$', &name)] {
            restore(&text, Destination::User).expect("the user sees any text");
            if let Ok(typed) = restore(&text, Destination::Field { field: &field, label }) {
                assert!(typed.uses.iter().all(|used| used.placeholder == name), "a value came from nowhere");
            }
        }
    }
}
