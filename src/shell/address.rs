//! Addresses as people type and read them.

use anyhow::Context;
use url::Url;

use super::strings::text;
use crate::planner::web_address;

pub fn parse(typed: &str) -> anyhow::Result<Url> {
    let typed = typed.trim_matches(|c: char| c.is_whitespace() || matches!(c, '\u{200b}' | '\u{feff}'));
    web_address(typed).context(text("address.invalid"))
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
            assert_eq!(parse(typed).unwrap().as_str(), address);
        }
    }

    #[test]
    fn anything_else_is_refused() {
        let schemes = ["javascript:alert(1)", "file:///notes.txt", "privis://app/", "data:text/html,x", "tel:5550100"];
        for typed in ["", "pay my bill", "bank", "a@example.org", "/notes.txt", "5550100"].iter().chain(&schemes) {
            assert!(parse(typed).is_err(), "{typed}");
        }
    }

    #[test]
    fn credentials_cannot_pose_as_the_host() {
        assert_eq!(display("https://bank.example:x@other.example/pay"), "https://other.example/pay");
    }
}
