//! What opening an address would do, by its words.

use percent_encoding::percent_decode_str;
use url::Url;

use super::approval_reasons::Consequence;
use super::keywords::{WORDS, split_camel_case};

/// A longer part of an address is a title, as in `/help/how-to-delete-a-payee`.
const MOST_WORDS_OF_A_VERB: usize = 3;

/// A plain `GET` can delete or pay on a badly made site. The planner has made this address up, so any operation's name counts.
pub fn of_address(url: &Url) -> Option<Consequence> {
    let parts = url.path_segments().into_iter().flatten().map(decoded);
    let mut short = parts.chain(url.query_pairs().filter(|(name, _)| name == "action").map(|(_, value)| value.into()));
    short.find_map(|part| WORDS.consequence(&part).filter(|_| part.len() <= 20)).or_else(|| of_link(url))
}

/// For an address that the page has written.
pub fn of_link(url: &Url) -> Option<Consequence> {
    if url.scheme() == "javascript" {
        return WORDS.verb(&decoded(url.path()));
    }
    let is_command = |name: &str| {
        ["action", "act", "a", "do", "op", "cmd", "mode", "task", "method", "_method", "event"].contains(&name)
    };
    let of_query = url.query_pairs().map(|(name, value)| if is_command(&name) { value } else { name }.into_owned());
    let segments = url.path().split('/').chain(url.fragment().into_iter().flat_map(|route| route.split('/').skip(1)));
    let of_path = segments.map(|segment| decoded(segment).split(['.', ';']).next().unwrap_or_default().to_owned());
    let is_short = |part: &String| split_camel_case(part).split(['-', '_', ' ']).count() <= MOST_WORDS_OF_A_VERB;
    of_path.chain(of_query).filter(is_short).find_map(|part| WORDS.verb(&part))
}

fn decoded(segment: &str) -> String {
    percent_decode_str(segment).decode_utf8_lossy().into()
}
