//! The page's address as it is sent: no credentials, query or fragment, and its host and path checked.

use std::collections::BTreeSet;

use percent_encoding::percent_decode_str;
use url::{Position, Url};

use super::echo::TextSpot;
use super::outgoing_text::{Outgoing, Provenance};
use super::scanned_text::ScannedText;
use super::size_budget::{LONGEST_NAME, clip};
use super::vault::Vault;
use crate::detect::{Detector, Span};
use crate::page::{Origin, RawPage};
use crate::protocol::Level;

pub struct PageUrl<'a> {
    /// Scheme, host and port.
    site: String,
    /// The page's host and those of its frames, which the legend names.
    hosts: Vec<(String, Vec<Span>)>,
    segments: Vec<String>,
    spans: Vec<Vec<Span>>,
    origin: &'a Origin,
    spot: TextSpot,
}

impl<'a> PageUrl<'a> {
    pub fn find(detector: &Detector, page: &'a RawPage, level: Level, vault: &Vault) -> anyhow::Result<Self> {
        let (site, segments) = match Url::parse(page.url.expose()) {
            Ok(url) if matches!(url.scheme(), "http" | "https") => {
                // What follows a semicolon is a parameter, most often a session's id.
                let segments =
                    url.path_segments().into_iter().flatten().filter_map(|segment| segment.split(';').next());
                let decoded = segments.map(|segment| percent_decode_str(segment).decode_utf8_lossy().into_owned());
                (format!("{}://{}", url.scheme(), &url[Position::BeforeHost..Position::AfterPort]), decoded.collect())
            }
            Ok(url) if url.as_str() == "about:blank" => (url.into(), Vec::new()),
            // The rest of a `data:` or `file:` address is content.
            Ok(url) => (format!("{}:", url.scheme()), Vec::new()),
            Err(_) => Default::default(),
        };
        let origins: BTreeSet<_> =
            page.nodes.iter().map(|node| &node.origin).chain([&page.origin]).map(Origin::as_str).collect();
        let hosts = origins.into_iter().filter_map(|origin| Some(Url::parse(origin).ok()?.domain()?.to_owned()));
        let hosts =
            hosts.map(|host| detector.find_in_host(&host).map(|spans| (host, spans))).collect::<Result<_, _>>()?;
        let spot = vault.echoes.spot_of_address(page.url.expose());
        Ok(Self {
            spot,
            spans: detector.find_in_path(&segments, page, level)?,
            hosts,
            site,
            segments,
            origin: &page.origin,
        })
    }

    pub fn texts(&self) -> impl Iterator<Item = ScannedText<'_>> {
        self.hosts.iter().map(|(host, spans)| self.found(host, spans)).chain(self.path())
    }

    fn path(&self) -> impl Iterator<Item = ScannedText<'_>> {
        self.segments.iter().zip(&self.spans).map(|(text, spans)| self.found(text, spans))
    }

    fn found<'b>(&'b self, text: &'b str, spans: &'b [Span]) -> ScannedText<'b> {
        ScannedText { text, spans, origin: self.origin, caption: "URL", spot: Some(self.spot) }
    }

    pub fn write(&self, vault: &mut Vault) -> Outgoing {
        let mut url = vault.redact(self.found(&self.site, &[]));
        for segment in self.path() {
            url.push(Provenance::Redacted, "/");
            for (provenance, text) in vault.redact(segment).pieces() {
                url.push(
                    provenance,
                    &text.replace('%', "%25").replace('/', "%2F").replace('?', "%3F").replace('#', "%23"),
                );
            }
        }
        clip(vault.replace_known(url), LONGEST_NAME)
    }
}

/// The pieces of an address as the planner wrote it, each of which a site could answer or repeat.
pub fn address_parts(address: &str) -> Vec<String> {
    let parts = address.split(['/', '\\', '?', '#', ';', '&', '=', '@', ':']).filter(|part| !part.is_empty());
    parts.map(|part| percent_decode_str(&part.replace('+', " ")).decode_utf8_lossy().into_owned()).collect()
}
