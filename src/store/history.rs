//! The pages that the user has visited. They are searched in memory, and kept in an encrypted log.

use std::cmp::Reverse;
use std::collections::HashMap;

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use super::{Bookmark, EncryptedLog, ProfileError, ProfileFile};

const FILE: &str = "history.jsonl";
const VERSION: u32 = 1;
/// Past this, the pages that were visited longest ago are forgotten at the next start.
const MOST_PAGES: usize = 200_000;
const LONGEST_ADDRESS: usize = 2000;
const LONGEST_TITLE: usize = 200;
/// Each line costs a decryption, so a log of more is written anew, with many visits in a line.
const MOST_LINES: usize = 1000;
const VISITS_IN_A_LINE: usize = 5000;
const WEEK: f64 = 7.0 * 24.0 * 3600.0;
/// A bookmark ranks as a page does that was visited so often just now.
const BOOKMARK_VISITS: u32 = 5;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Visit {
    pub url: String,
    pub title: String,
    /// Of the last one, in seconds since 1970.
    #[cfg_attr(test, ts(type = "number"))]
    pub time: i64,
    /// 0 where only the title is new.
    pub count: u32,
}

#[derive(Serialize, Deserialize)]
struct Line {
    visits: Vec<Visit>,
}

struct Page {
    visit: Visit,
    /// The address from its host on, and the title, in lower case.
    words: String,
}

#[derive(Default)]
pub struct History {
    /// By a hash of the address.
    places: HashMap<u64, usize>,
    pages: Vec<Page>,
    unsaved: Vec<Visit>,
    log: Option<EncryptedLog<Line>>,
}

impl Page {
    fn of(visit: Visit) -> Self {
        Self { words: format!("{} {}", from_host(&visit.url), visit.title).to_lowercase(), visit }
    }

    fn has(&self, words: &[&str]) -> bool {
        words.iter().all(|word| self.words.contains(word))
    }

    /// Often, lately, short, and above all on the host that is being typed.
    fn rank(&self, typed: &str, now: i64) -> u64 {
        let Visit { count, time, url, .. } = &self.visit;
        let weeks = (now - time).max(0) as f64 / WEEK;
        let weight = if self.words.starts_with(typed) { 1e9 } else { 1e7 };
        (weight * f64::from(*count) / (1.0 + weeks) / (50 + url.len()) as f64) as u64
    }
}

fn from_host(address: &str) -> &str {
    ["https://", "http://", "www."].iter().fold(address, |rest, start| rest.strip_prefix(start).unwrap_or(rest))
}

fn best<'a, Rank: Ord>(pages: impl Iterator<Item = &'a Page>, most: usize, rank: impl Fn(&Page) -> Rank) -> Vec<Visit> {
    let mut ranked: Vec<_> = pages.map(|page| (Reverse(rank(page)), page)).collect();
    if ranked.len() > most {
        ranked.select_nth_unstable_by(most, |a, b| a.0.cmp(&b.0));
        ranked.truncate(most);
    }
    ranked.sort_by(|a, b| a.0.cmp(&b.0));
    ranked.into_iter().map(|(_, page)| page.visit.clone()).collect()
}

impl History {
    pub fn is_stored(profile: &ProfileFile) -> bool {
        profile.has_beside(FILE)
    }

    /// Adds the stored visits to those made so far.
    pub fn open(&mut self, profile: &ProfileFile) -> Result<(), ProfileError> {
        if self.log.is_some() {
            return Ok(());
        }
        let Some((log, lines)) = profile.log_beside::<Line>(FILE, VERSION)? else { return Ok(()) };
        let is_long = lines.len() > MOST_LINES;
        lines.into_iter().flat_map(|line| line.visits).for_each(|visit| self.take_in(visit));
        self.log = Some(log);
        if is_long || self.pages.len() > MOST_PAGES {
            self.keep_only(self.latest("", MOST_PAGES))?;
        }
        Ok(())
    }

    pub fn note(&mut self, mut visit: Visit) {
        if visit.url.len() <= LONGEST_ADDRESS {
            visit.title = visit.title.chars().take(LONGEST_TITLE).collect();
            self.unsaved.push(visit.clone());
            self.take_in(visit);
        }
    }

    fn take_in(&mut self, new: Visit) {
        let place = *self.places.entry(xxh3_64(new.url.as_bytes())).or_insert(self.pages.len());
        let Some(Page { visit: old, .. }) = self.pages.get(place) else { return self.pages.push(Page::of(new)) };
        let is_newer = new.time >= old.time && !new.title.is_empty();
        let title = if is_newer { new.title } else { old.title.clone() };
        self.pages[place] =
            Page::of(Visit { title, time: old.time.max(new.time), count: old.count + new.count, ..new });
    }

    pub fn has_unsaved(&self) -> bool {
        !self.unsaved.is_empty()
    }

    /// Until it has been opened, the visits wait in memory.
    pub fn save(&mut self) -> anyhow::Result<()> {
        match self.log.as_mut().filter(|_| !self.unsaved.is_empty()) {
            Some(log) => log.append(&Line { visits: std::mem::take(&mut self.unsaved) }),
            None => Ok(()),
        }
    }

    /// Those that hold all the words, the latest first.
    pub fn latest(&self, typed: &str, most: usize) -> Vec<Visit> {
        let typed = typed.to_lowercase();
        let words: Vec<_> = typed.split_whitespace().map(from_host).collect();
        best(self.pages.iter().filter(|page| page.has(&words)), most, |page| page.visit.time)
    }

    /// For the address bar, the likeliest first.
    pub fn suggest(&self, typed: &str, bookmarks: &[Bookmark], now: i64, most: usize) -> Vec<Visit> {
        let typed = typed.to_lowercase();
        let words: Vec<_> = typed.split_whitespace().map(from_host).collect();
        let Some(first) = words.first() else { return Vec::new() };
        let as_page = |Bookmark { title, url }: &Bookmark| {
            Page::of(Visit { url: url.clone(), title: title.clone(), time: now, count: BOOKMARK_VISITS })
        };
        let marked: Vec<_> = bookmarks.iter().map(as_page).collect();
        let fitting = marked.iter().chain(&self.pages).filter(|page| page.has(&words));
        let mut seen = std::collections::HashSet::new();
        let ranked = best(fitting, 2 * most, |page| page.rank(first, now));
        ranked.into_iter().filter(|visit| seen.insert(visit.url.clone())).take(most).collect()
    }

    pub fn forget(&mut self, url: &str) -> anyhow::Result<()> {
        self.unsaved.retain(|visit| visit.url != url);
        let others =
            std::mem::take(&mut self.pages).into_iter().map(|page| page.visit).filter(|visit| visit.url != url);
        self.keep_only(others.collect())
    }

    fn keep_only(&mut self, visits: Vec<Visit>) -> anyhow::Result<()> {
        let lines: Vec<_> = visits.chunks(VISITS_IN_A_LINE).map(|visits| Line { visits: visits.into() }).collect();
        (self.places, self.pages) = Default::default();
        visits.into_iter().for_each(|visit| self.take_in(visit));
        let Some(log) = &mut self.log else { return Ok(()) };
        self.unsaved.clear();
        log.replace(lines.iter())
    }

    /// It needs no key, and must be opened again afterwards.
    pub fn erase(&mut self, profile: &ProfileFile) -> anyhow::Result<()> {
        *self = Self::default();
        profile.remove_beside(FILE)
    }
}
