//! Which addresses an action may reach, and which need the user's word.

use std::net::{Ipv4Addr, Ipv6Addr};

use url::{Host, Url};

use crate::page::Origin;
use crate::web_address::registrable_domain;

/// A registrable domain, or for an address without one, its host and port.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Site {
    name: String,
    private: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum SiteCrossing {
    Within,
    Leaves(Site),
    /// From a public site to this machine or its network.
    GoesPrivate(Site),
    /// A local file, a script, the app's own pages, or anything else that is not the web.
    Barred,
}

impl Site {
    pub fn of(url: &Url) -> Option<Self> {
        let host = url.host().filter(|_| matches!(url.scheme(), "http" | "https"))?;
        let private = is_private(&host);
        let domain = url.domain().filter(|_| !private).and_then(registrable_domain);
        let name = domain.map_or_else(|| format!("{host}:{}", url.port_or_known_default().unwrap_or(0)), String::from);
        Some(Self { name, private })
    }

    pub fn of_origin(origin: &Origin) -> Option<Self> {
        Self::of(&Url::parse(origin.as_str()).ok()?)
    }

    pub fn name(&self) -> &str {
        &self.name
    }
}

/// Judges a move to `to`, for a task on `sites`, from a page of `from`.
pub fn crossing(sites: &[Site], from: &Origin, to: &Url) -> SiteCrossing {
    match Site::of(to) {
        None => SiteCrossing::Barred,
        Some(site) if sites.contains(&site) => SiteCrossing::Within,
        Some(site) if site.private && !Site::of_origin(from).is_some_and(|from| from.private) => {
            SiteCrossing::GoesPrivate(site)
        }
        Some(site) => SiteCrossing::Leaves(site),
    }
}

fn is_private(host: &Host<&str>) -> bool {
    let private_v4 = |ip: Ipv4Addr| {
        let carrier_grade = matches!(ip.octets(), [100, 64..=127, ..]);
        ip.is_private() || ip.is_loopback() || ip.is_link_local() || ip.octets()[0] == 0 || carrier_grade
    };
    let private_v6 = |ip: Ipv6Addr| ip.is_unique_local() || ip.is_unicast_link_local();
    match *host {
        Host::Ipv4(ip) => private_v4(ip),
        Host::Ipv6(ip) => ip.to_ipv4().is_some_and(private_v4) || private_v6(ip),
        Host::Domain(name) => match name.trim_end_matches('.').rsplit_once('.') {
            Some((_, last)) => ["localhost", "local", "internal", "lan", "home", "arpa"].contains(&last),
            None => true,
        },
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn from_bank(to: &str) -> SiteCrossing {
        let bank = Origin::of("https://www.bank.co.in");
        crossing(&[Site::of_origin(&bank).unwrap()], &bank, &Url::parse(to).unwrap())
    }

    #[test]
    fn a_site_is_its_registrable_domain() {
        assert_eq!(from_bank("https://pay.bank.co.in/x"), SiteCrossing::Within);
        for other in ["https://other.co.in", "https://www.bank.co.in.example.org", "https://www.bank.co.in@example.org"]
        {
            assert!(matches!(from_bank(other), SiteCrossing::Leaves(_)), "{other}");
        }
    }

    #[test]
    fn only_the_web_can_be_reached() {
        for barred in
            ["file:///etc/hosts", "privis://app/", "javascript:1", "data:text/html,x", "about:blank", "ftp://a.in"]
        {
            assert_eq!(from_bank(barred), SiteCrossing::Barred, "{barred}");
        }
    }

    #[test]
    fn a_private_address_is_known_in_every_spelling() {
        let hosts = "127.0.0.1 2130706433 0x7f.1 0.0.0.0 10.1.2.3 172.16.0.9 192.168.1.1:8080 169.254.0.7 100.64.0.1 [::1] \
            [::ffff:192.168.0.1] [fd00::1] [fe80::1] localhost LOCALHOST. app.localhost router printer.local";
        for host in hosts.split(' ') {
            assert!(matches!(from_bank(&format!("http://{host}/")), SiteCrossing::GoesPrivate(_)), "{host}");
        }
    }

    #[test]
    fn another_port_of_this_machine_is_another_site() {
        let here = Origin::of("http://127.0.0.1:8000");
        let sites = [Site::of_origin(&here).unwrap()];
        assert!(matches!(
            crossing(&sites, &here, &Url::parse("http://127.0.0.1:9000").unwrap()),
            SiteCrossing::Leaves(_)
        ));
    }
}
