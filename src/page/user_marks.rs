//! What the user has marked as private, and where a page shows it.

use serde::{Deserialize, Serialize};
use url::{Position, Url};

use super::{Handle, Rect};
use crate::web_address::registrable_domain;

/// It is stored encrypted, and has no `Debug`, since its words and its address are the user's.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct UserMark {
    pub scope: MarkScope,
    /// Hidden wherever they stand. Those of a place keep it hidden when the page is laid out anew.
    pub words: Vec<String>,
    pub anchors: Vec<Anchor>,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase", tag = "kind", content = "name")]
pub enum MarkScope {
    /// An address without its query and fragment.
    Page(String),
    /// A host, with all below it.
    Site(String),
    Everywhere,
}

/// An element, as `injected/user_marks.js` finds it again.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Anchor {
    path: Vec<String>,
    /// In fractions of the element's box. Absent for all of it.
    part: Option<Rect>,
    /// An image's address, by which it is known if it moves.
    source: Option<String>,
}

/// Where the anchors are in one reading of a page.
#[derive(Clone, Debug, Default)]
pub struct MarkedRects {
    pub areas: Vec<Rect>,
    /// What lies within a marked element, though it be scrolled out of that element's box.
    pub lines: Vec<usize>,
    pub nodes: Vec<Handle>,
    /// A place that was marked on this very page is not there.
    pub lost: bool,
}

impl MarkScope {
    pub fn page_of(address: &str) -> Option<Self> {
        let url = Url::parse(address).ok().filter(Url::has_host)?;
        Some(Self::Page(url[Position::BeforeHost..Position::AfterPath].trim_end_matches('/').into()))
    }

    pub fn holds(&self, address: &str) -> bool {
        match self {
            Self::Page(_) => Self::page_of(address).as_ref() == Some(self),
            Self::Site(site) => is_on_site(address, site),
            Self::Everywhere => true,
        }
    }
}

/// The registrable domain, or the host where there is none.
pub fn site_of(address: &str) -> Option<String> {
    let url = Url::parse(address).ok()?;
    let domain = url.domain().and_then(|domain| registrable_domain(domain.trim_end_matches('.')));
    domain.or(url.host_str()).map(String::from)
}

/// The host, without a leading `www.`.
pub fn host_of(address: &str) -> Option<String> {
    Some(Url::parse(address).ok()?.host_str()?.trim_end_matches('.').trim_start_matches("www.").into())
}

pub fn is_on_site(address: &str, site: &str) -> bool {
    let Ok(url) = Url::parse(address.trim_start_matches("blob:")) else { return false };
    let above = url.host_str().and_then(|host| host.trim_end_matches('.').strip_suffix(site));
    above.is_some_and(|below| below.is_empty() || below.ends_with('.'))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_scope_holds_its_page_or_its_site_in_every_spelling() {
        let page = MarkScope::page_of("https://www.bank.co.in/account/?tab=1#top").unwrap();
        let site = MarkScope::Site(site_of("https://www.bank.co.in/account").unwrap());
        for (address, on_page, on_site) in [
            ("http://me@WWW.bank.co.in/account", true, true),
            ("https://www.bank.co.in/account/2", false, true),
            ("https://pay.bank.co.in.:8443/account", false, true),
            ("blob:https://bank.co.in/5f1c", false, true),
            ("https://otherbank.co.in/account", false, false),
            ("https://bank.co.in.example.org/account", false, false),
        ] {
            assert_eq!((page.holds(address), site.holds(address)), (on_page, on_site), "{address}");
        }
    }
}
