mod field_edit;
mod fields;
mod layout;
mod levels;
mod placeholders;
mod properties;
mod reveal;
mod user_rules;
mod values;

use super::Vault;
use crate::page::Origin;
use crate::protocol::Category;

/// A vault that has seen these values on the test site.
fn knowing(values: &[(&str, Category)]) -> Vault {
    let mut vault = Vault::default();
    for (value, category) in values {
        vault.learn(&(*value).into(), *category, "", &Origin::of(super::testing::SITE));
    }
    vault
}
