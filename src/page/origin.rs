//! Where a value was seen, and where it may go.

use url::Url;

/// Deliberately without `PartialEq`: an opaque origin must not even match itself.
#[derive(Clone, Debug, Default)]
pub struct Origin(Option<String>);

impl Origin {
    /// Anything but an `http` or `https` address is opaque.
    pub fn of(url: &str) -> Self {
        let url = Url::parse(url).ok().filter(|url| matches!(url.scheme(), "http" | "https"));
        Self(url.map(|url| url.origin().ascii_serialization()))
    }

    pub fn matches(&self, other: &Self) -> bool {
        self.0.is_some() && self.0 == other.0
    }

    pub fn is_opaque(&self) -> bool {
        self.0.is_none()
    }

    /// A host name can be personal, so this passes the sanitizer like any other text.
    pub fn as_str(&self) -> &str {
        self.0.as_deref().unwrap_or("null")
    }
}

/// A form adds a query of its own to its address.
pub fn without_query(url: &str) -> &str {
    url.split(['?', '#']).next().unwrap_or(url)
}
