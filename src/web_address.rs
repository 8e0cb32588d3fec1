//! A web address as people type it.

use url::{Host, Url};

/// Without a scheme, only a host that no file name or number could be mistaken for.
pub fn web_address(word: &str) -> Option<Url> {
    let word = word.trim_matches(['"', '\'', '<', '>', '“', '”']);
    if word.contains("://") {
        return Url::parse(word).ok().filter(|url| matches!(url.scheme(), "http" | "https"));
    }
    let plain = Url::parse(&format!("http://{word}")).ok().filter(|url| url.username().is_empty())?;
    match plain.host()? {
        Host::Domain("localhost") | Host::Ipv6(_) => Some(plain),
        Host::Ipv4(ip) => word.starts_with(&ip.to_string()).then_some(plain),
        Host::Domain(name) => {
            psl::domain(name.as_bytes()).filter(|domain| domain.suffix().is_known())?;
            Url::parse(&format!("https://{word}")).ok()
        }
    }
}
