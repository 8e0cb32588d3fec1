//! Personal data in a URL's host and path, where it has neither label nor spaces.

use std::collections::HashSet;
use std::sync::LazyLock;

use super::choice_fields::entries;
use super::personal_page::unknown_words::is_unknown;
use super::text::LabelledText;
use super::text::tokens::Tokens;
use super::{Detector, LineRole, Span, TextPosition, personal_page};
use crate::page::RawPage;
use crate::protocol::{Category, Level, Rule, Source};

static PEOPLE: LazyLock<HashSet<&str>> =
    LazyLock::new(|| entries(include_str!("../../assets/page/path-people.txt")).collect());
static ROUTES: LazyLock<HashSet<&str>> =
    LazyLock::new(|| entries(include_str!("../../assets/page/path-routes.txt")).collect());
static KEYS: LazyLock<HashSet<&str>> =
    LazyLock::new(|| entries(include_str!("../../assets/page/path-keys.txt")).collect());

impl Detector {
    /// Only a name of several words is hidden. One word is most often the site's own.
    pub fn find_in_host(&self, host: &str) -> anyhow::Result<Vec<Span>> {
        let spaced = host.replace(['-', '_'], " ");
        let (mut spans, mut start) = (Vec::new(), 0);
        for label in spaced.split('.') {
            let found =
                if label.contains(' ') { self.find(&[LabelledText::plain(label)])?.concat() } else { Vec::new() };
            let is_name = |span: &Span| span.category == Category::Name && label[span.range.clone()].contains(' ');
            let moved = |span: Span| Span { range: start + span.range.start..start + span.range.end, ..span };
            spans.extend(found.into_iter().filter(is_name).map(moved));
            start += label.len() + 1;
        }
        Ok(spans)
    }

    /// The spans of each decoded segment.
    pub fn find_in_path(&self, segments: &[String], page: &RawPage, level: Level) -> anyhow::Result<Vec<Vec<Span>>> {
        let spaced: Vec<_> = segments.iter().map(|segment| segment.replace(['-', '_', '+', '.'], " ")).collect();
        let passages: Vec<_> = segments.iter().chain(&spaced).map(|text| LabelledText::plain(text)).collect();
        let found = self.text.find(&passages)?;
        let (as_written, as_words) = found.split_at(segments.len());

        let judge = |(index, segment): (usize, &String)| {
            let before = index.checked_sub(1).map(|before| segments[before].to_lowercase()).unwrap_or_default();
            let shaped: Vec<_> =
                as_written[index].iter().filter(|span| span.source != Source::Tagger).cloned().collect();
            if shaped.iter().any(|span| span.range.len() == segment.len()) {
                return shaped;
            }
            if let Some(category) = by_place(segment, &before) {
                let start = usize::from(segment.starts_with(['@', '~']));
                return vec![Span { range: start..segment.len(), ..Span::whole(segment, category, Rule::Address) }];
            }
            // A route of one word is often taken for a name.
            let worded = as_words[index].iter().filter(|span| spaced[index][span.range.clone()].contains(' '));
            if shaped.is_empty() { worded.cloned().collect() } else { shaped }
        };
        let place = TextPosition::of(level, LineRole::Heading);
        let finish = |(index, segment): (usize, &String)| {
            let mut spans = personal_page::add(&segment.replace(['_', '+'], " "), &place, judge((index, segment)));
            if spans.is_empty() && level > Level::Public && names_an_owner(segment, page) {
                spans.push(Span::whole(segment, Category::Private, Rule::Address));
            }
            spans
        };
        Ok(segments.iter().enumerate().map(finish).collect())
    }
}

/// A word that no list holds, and that the page shows by itself too, as in `/tmenon/notes` above a link to "tmenon".
fn names_an_owner(segment: &str, page: &RawPage) -> bool {
    let word = Tokens::new(segment);
    let mut texts = page.nodes.iter().flat_map(|node| &node.text).map(|slice| page.slice(slice));
    word.len() == 1 && word[0].is_lower_case() && is_unknown(&word, 0) && texts.any(|text| text == segment)
}

fn by_place(segment: &str, before: &str) -> Option<Category> {
    let digits = segment.bytes().filter(u8::is_ascii_digit).count();
    let keyed = before.split(['-', '_']).any(|word| KEYS.contains(word));
    let hexadecimal = digits > 0 && segment.len() >= 16 && segment.bytes().all(|b| b.is_ascii_hexdigit() || b == b'-');
    let route = segment.to_lowercase().split(['-', '_', '.']).any(|word| ROUTES.contains(word));
    if (keyed && segment.len() >= 6 && digits > 0) || (!hexadecimal && segment.split(['-', '_', '.']).any(is_random)) {
        Some(Category::Secret)
    } else if hexadecimal || (PEOPLE.contains(before) && digits >= 4) || (digits == segment.len() && digits >= 9) {
        Some(Category::Id)
    } else if segment.len() >= 4 && !route && (PEOPLE.contains(before) || segment.starts_with(['@', '~'])) {
        Some(Category::Username)
    } else {
        None
    }
}

/// Words change between small letters, capitals and digits seldom; a token does so all the time.
fn is_random(text: &str) -> bool {
    let kind = |byte: &u8| (byte.is_ascii_digit(), byte.is_ascii_uppercase());
    let changes = text.as_bytes().windows(2).filter(|pair| kind(&pair[0]) != kind(&pair[1])).count();
    let wordlike = text.as_bytes().chunk_by(|_, next| next.is_ascii_lowercase()).all(|word| word.len() >= 3);
    let unbroken = text.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"+=".contains(&byte));
    unbroken && (text.len() >= 28 || (text.len() >= 12 && changes * 4 >= text.len())) && !(wordlike && changes > 0)
}
