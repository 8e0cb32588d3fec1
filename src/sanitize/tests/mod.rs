mod fields;
mod layout;
mod placeholders;
mod properties;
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
