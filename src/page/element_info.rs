//! What working an element would really do, read from the page just before the guard judges an action.

use serde::Deserialize;

use super::{Field, Handle, Origin, Raw};

#[derive(Clone, Debug)]
pub struct Examined {
    pub handle: Handle,
    /// Of the frame that holds the element.
    pub origin: Origin,
    pub info: ElementInfo,
}

/// About the control that a click on the element works, which may be its ancestor or the field that it labels.
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
#[serde(rename_all = "camelCase", default)]
pub struct ElementInfo {
    /// Its frame's address.
    pub address: Raw,
    /// An ARIA role or `text`; empty where the DOM does not say what it is.
    pub role: String,
    /// Every name that it has, the visible one first. A page may make them disagree.
    pub names: Vec<Raw>,
    pub field: Option<Field>,
    pub link: Option<Raw>,
    /// It is its form's submit button.
    pub submits: bool,
    pub form: Option<Form>,
    /// The fields of its form, or else the nearest ones around it.
    pub entries: Vec<FormEntry>,
    pub surroundings: Surroundings,
    pub in_captcha: bool,
    /// The focus is inside it, out of our sight: in a closed shadow root or a frame that does not answer.
    pub opaque: bool,
    pub fingerprint: Fingerprint,
}

/// What a person sees of a control besides its name.
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase", default)]
pub struct Surroundings {
    /// All the text of its dialog, or else the few lines next to it.
    pub question: Vec<Raw>,
    /// The text of the section round it, as far as it stands near.
    pub section: Vec<Raw>,
    /// The names of the buttons that go with a field.
    pub buttons: Vec<Raw>,
    /// The words by which the markup names its icon, as in `fa-trash`.
    pub icon: Raw,
    /// Its inline handlers, and attributes such as `data-method`.
    pub script: Raw,
    pub in_dialog: bool,
    /// It belongs to one item of a list or table.
    pub in_row: bool,
    /// It shows no word of its own.
    pub wordless: bool,
    /// Nor any sign, and the markup gives it no name.
    pub nameless: bool,
    /// It is styled as the button that carries the page's purpose.
    pub is_primary: bool,
    /// It is drawn as a switch, whatever its role.
    pub is_switch: bool,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Form {
    pub action: Raw,
    pub search: bool,
    /// The names of the button that Enter presses.
    pub button: Vec<Raw>,
    pub unsolved_captcha: bool,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
pub struct FormEntry {
    pub label: Raw,
    pub field: Field,
    pub checked: Option<bool>,
    pub shown: bool,
    pub required: bool,
}

/// Compared again in the page just before acting.
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Fingerprint {
    /// Where the element leads.
    pub identity: Raw,
    /// What it would send.
    pub contents: Raw,
}

impl ElementInfo {
    /// It is a link to another document, and no button in a link's dress.
    pub fn opens_a_page(&self) -> bool {
        self.link.as_ref().map(Raw::expose).is_some_and(|link| link.starts_with("http") && !link.contains('#'))
    }

    pub fn name(&self) -> &str {
        self.names.first().map_or("", Raw::expose)
    }
}
