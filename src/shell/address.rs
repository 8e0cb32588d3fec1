//! Addresses as people type and read them.

use anyhow::anyhow;
use url::{Host, Url};

use super::strings::text;

/// Without a scheme an address is `https`, unless it can only be a local one.
pub fn parse(typed: &str) -> anyhow::Result<Url> {
    let typed = typed.trim_matches(|c: char| c.is_whitespace() || "<>\"“”\u{200b}\u{feff}".contains(c));
    let url = match Url::parse(typed) {
        Ok(url) if matches!(url.scheme(), "http" | "https") => Some(url),
        // In `localhost:8000` the host looks like a scheme.
        Ok(url) if !url.path().starts_with(|c: char| c.is_ascii_digit()) => None,
        _ => with_scheme(typed),
    };
    url.ok_or_else(|| anyhow!(text("address.invalid")))
}

fn with_scheme(typed: &str) -> Option<Url> {
    let plain = Url::parse(&format!("http://{typed}")).ok()?;
    // A path, an email address or a bare number would otherwise be looked up as a host.
    if typed.starts_with(['/', '.']) || !plain.username().is_empty() || typed.bytes().all(|b| b.is_ascii_digit()) {
        return None;
    }
    match plain.host()? {
        Host::Domain(name) if name == "localhost" || name.ends_with(".localhost") => Some(plain),
        Host::Domain(name) if name.contains('.') => Url::parse(&format!("https://{typed}")).ok(),
        Host::Domain(_) => plain.port().is_some().then_some(plain),
        Host::Ipv4(_) | Host::Ipv6(_) => Some(plain),
    }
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
            ("intranet:8080", "http://intranet:8080/"),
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
