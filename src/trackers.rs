//! The list of trackers: the one that is compiled in, or a newer one that the user has fetched.

use std::borrow::Cow;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::time::Duration;

use adblock::lists::{FilterSet, ParseOptions, RuleTypes};
use adblock::request::Request;
use anyhow::{Context, ensure};
use url::Url;

use crate::language::tr;
use crate::web_address::registrable_domain;
use crate::{platform, store};

const SHIPPED: &str = include_str!("../assets/trackers/easyprivacy.txt");
const SOURCE: &str = "https://easylist.to/easylist/easyprivacy.txt";
const LARGEST: usize = 16 << 20;
const TIME_TO_FETCH: Duration = Duration::from_secs(60);

pub struct TrackerList {
    pub text: Cow<'static, str>,
    matcher: OnceLock<adblock::Engine>,
}

impl TrackerList {
    pub fn in_folder(folder: &Path) -> Self {
        Self::of(std::fs::read_to_string(path_in(folder)).map_or(SHIPPED.into(), Cow::from))
    }

    fn of(text: Cow<'static, str>) -> Self {
        Self { text, matcher: OnceLock::new() }
    }

    /// Fetches the current list, and keeps it in the folder.
    pub async fn update(folder: &Path) -> anyhow::Result<Self> {
        let source = std::env::var("PRIVIS_TRACKER_LIST").unwrap_or(SOURCE.into());
        let client = reqwest::Client::builder().timeout(TIME_TO_FETCH).build()?;
        let (mut response, mut bytes) = (client.get(source).send().await?.error_for_status()?, Vec::new());
        while let Some(chunk) = response.chunk().await? {
            bytes.extend(chunk);
            ensure!(bytes.len() <= LARGEST, tr!("trackers-not-a-list"));
        }
        // A network that wants a sign-in answers with a page of its own.
        let text =
            String::from_utf8(bytes).ok().filter(|text| text.trim_start_matches('\u{feff}').starts_with("[Adblock"));
        let text = text.context(tr!("trackers-not-a-list"))?;
        platform::make_private_folder(folder)?;
        store::write_atomically(&path_in(folder), text.as_bytes())?;
        Ok(Self::of(text.into()))
    }

    pub fn filters(&self, keeps_text: bool) -> FilterSet {
        let mut filters = FilterSet::new(keeps_text);
        filters.add_filter_list(
            self.text.to_string(),
            ParseOptions { rule_types: RuleTypes::NetworkOnly, ..Default::default() },
        );
        filters
    }

    /// It takes a moment at its first use.
    pub fn matcher(&self) -> &adblock::Engine {
        self.matcher.get_or_init(|| adblock::Engine::new_with_filter_set(self.filters(false)))
    }

    /// `kind` is the list's word for what is loaded, such as `script` or `image`.
    pub fn blocks(&self, url: &Url, kind: &str, page: &str) -> bool {
        let page = Url::parse(page).ok();
        let Some((host, own)) = url.host_str().zip(page.as_ref().and_then(Url::host_str)) else { return false };
        let is_foreign = registrable_domain(host).unwrap_or(host) != registrable_domain(own).unwrap_or(own);
        let request = Request::preparsed(url.as_str(), host, own, kind, is_foreign, "GET");
        self.matcher().check_network_request(&request).should_block()
    }
}

fn path_in(folder: &Path) -> PathBuf {
    folder.join("trackers.txt")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_shipped_list_blocks_a_tracker_and_not_a_sites_own_script() {
        let list = TrackerList::of(SHIPPED.into());
        let blocks = |url: &str| list.blocks(&url.parse().unwrap(), "script", "https://www.bank.example/");
        assert!(blocks("https://www.google-analytics.com/analytics.js"));
        assert!(!blocks("https://static.bank.example/app.js"));
    }
}
