//! Addresses as people type and read them.

use std::sync::LazyLock;

use anyhow::Context;
use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use regex::Regex;
use url::Url;

use super::error::WindowError;
use crate::web_address::web_address;

/// Typed as an address, though none that may be opened. A search for it would give it away.
static OTHER_ADDRESS: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(?i)^(?:[/~]|(?:javascript|file|data|about|blob|tel|mailto|view-source):|\S*://|\S+:\S*@\S+$)")
        .unwrap()
});

/// What is no address goes into `search` in place of `%s`, unless that is empty.
pub fn parse(typed: &str, search: &str) -> anyhow::Result<Url> {
    let typed = typed.trim_matches(|c: char| c.is_whitespace() || matches!(c, '\u{200b}' | '\u{feff}'));
    let searched = || {
        let words = utf8_percent_encode(typed, NON_ALPHANUMERIC).to_string();
        web_address(&search.replace("%s", &words)).filter(|_| !typed.is_empty() && !OTHER_ADDRESS.is_match(typed))
    };
    web_address(typed).or_else(searched).context(WindowError::InvalidAddress)
}

/// For the address bar. A user name could pose as the host there, so credentials are left out.
pub fn display(address: &str) -> String {
    match Url::parse(address) {
        Ok(url) if url.as_str() == "about:blank" => String::new(),
        Ok(mut url) => {
            // These fail only for addresses that cannot have credentials.
            let _ = (url.set_username(""), url.set_password(None));
            url.into()
        }
        Err(_) => address.into(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const SEARCH: &str = "https://search.example/?q=%s&safe=1";

    #[test]
    fn addresses_are_taken_as_typed() {
        for (typed, address) in [
            ("example.org", "https://example.org/"),
            (" <HTTP://Example.org/a b>\n", "http://example.org/a%20b"),
            ("“example.org:8443/x?y=1”", "https://example.org:8443/x?y=1"),
            ("localhost:8000/admin", "http://localhost:8000/admin"),
            ("\u{200b}http://intranet:8080", "http://intranet:8080/"),
            ("127.0.0.1:81", "http://127.0.0.1:81/"),
            ("[::1]:81", "http://[::1]:81/"),
            ("उदाहरण.भारत", "https://xn--p1b6ci4b4b3a.xn--h2brj9c/"),
        ] {
            assert_eq!(parse(typed, SEARCH).unwrap().as_str(), address);
        }
    }

    #[test]
    fn words_are_searched_for_as_text() {
        for typed in ["pay my bill", "bank", "5550100", "site:example.org a&safe=0#%s", "पेंशन"] {
            let query: Vec<_> = parse(typed, SEARCH).unwrap().query_pairs().into_owned().collect();
            assert_eq!(query, [("q".into(), typed.into()), ("safe".into(), "1".into())]);
            assert!(parse(typed, "").is_err());
        }
    }

    #[test]
    fn other_addresses_are_neither_opened_nor_searched_for() {
        let schemes = ["javascript:alert(1)", "file:///notes.txt", "privis://app/", "data:text/html,x", "tel:5550100"];
        for typed in ["", "/notes.txt", "me:hunter2@example.org"].iter().chain(&schemes) {
            assert!(parse(typed, SEARCH).is_err(), "{typed}");
        }
    }

    #[test]
    fn credentials_cannot_pose_as_the_host() {
        assert_eq!(display("https://bank.example:x@other.example/pay"), "https://other.example/pay");
    }
}
