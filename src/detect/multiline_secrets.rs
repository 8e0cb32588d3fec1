//! Secrets that fill several lines: a list of recovery codes, or the body of a key.

use super::Span;
use super::text::label_category;
use crate::page::RawPage;
use crate::protocol::{Category, Rule};

/// How many lines of advice may stand between a heading and its codes.
const MOST_LINES_BETWEEN: usize = 4;
const FEWEST_CODES: usize = 3;

pub fn add(page: &RawPage, spans: &mut [Vec<Span>]) {
    let texts: Vec<_> = page.lines.iter().map(|line| line.text.expose()).collect();
    let mut hide = |line: usize| spans[line] = vec![Span::whole(texts[line], Category::Secret, Rule::NearbyLabel)];

    let mut first = 0;
    for alike in texts.chunk_by(|a, b| is_code(a) && is_code(b) && a.len().abs_diff(b.len()) <= 1) {
        let announced = || {
            texts[..first]
                .iter()
                .rev()
                .take(MOST_LINES_BETWEEN)
                .any(|text| label_category(text) == Some(Category::Secret))
        };
        if alike.len() >= FEWEST_CODES && alike.iter().any(|code| code.contains(char::is_numeric)) && announced() {
            (first..first + alike.len()).for_each(&mut hide);
        }
        first += alike.len();
    }

    let openings =
        (0..texts.len()).filter(|&line| texts[line].starts_with("-----BEGIN") && texts[line].contains("PRIVATE"));
    for opening in openings {
        (opening + 1..texts.len())
            .take_while(|&line| !texts[line].starts_with("-----") && !texts[line].contains(". "))
            .for_each(&mut hide);
    }
}

/// Letters and digits in a few groups, and no words.
fn is_code(text: &str) -> bool {
    let groups = || text.split([' ', '-']);
    let coded = |group: &str| group.len() >= 3 && group.bytes().all(|byte| byte.is_ascii_alphanumeric());
    (6..=48).contains(&text.len())
        && groups().all(coded)
        && (!text.contains(' ') || groups().all(|group| group.contains(char::is_numeric)))
}
