//! A web address as people type it, and the registrable domain of a host.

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
            look_up(name).filter(|domain| domain.suffix().is_known())?;
            Url::parse(&format!("https://{word}")).ok()
        }
    }
}

/// `bank.co.in` for `www.bank.co.in`.
pub fn registrable_domain(host: &str) -> Option<&str> {
    str::from_utf8(look_up(host)?.trim().as_bytes()).ok()
}

/// The Public Suffix List is 700 kB of inlined code, which each caller would compile again.
#[inline(never)]
fn look_up(host: &str) -> Option<psl::Domain<'_>> {
    psl::domain(host.as_bytes())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_host_has_the_same_domain_with_a_closing_dot() {
        let domains = ["www.bank.co.in", "www.bank.co.in.", "co.in"].map(registrable_domain);
        assert_eq!(domains, [Some("bank.co.in"), Some("bank.co.in"), None]);
    }
}
