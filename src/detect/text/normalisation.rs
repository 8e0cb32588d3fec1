//! One spelling for text that can be written in many.

use std::ops::Range;

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

/// The zero of each script whose digits NFKC leaves alone. The other nine follow it.
const ZEROS: [u32; 58] = [
    0x660, 0x6F0, 0x7C0, 0x966, 0x9E6, 0xA66, 0xAE6, 0xB66, 0xBE6, 0xC66, 0xCE6, 0xD66, 0xDE6, 0xE50, 0xED0, 0xF20,
    0x1040, 0x1090, 0x17E0, 0x1810, 0x1946, 0x19D0, 0x1A80, 0x1A90, 0x1B50, 0x1BB0, 0x1C40, 0x1C50, 0xA620, 0xA8D0,
    0xA900, 0xA9D0, 0xA9F0, 0xAA50, 0xABF0, 0x104A0, 0x10D30, 0x11066, 0x110F0, 0x11136, 0x111D0, 0x112F0, 0x11450,
    0x114D0, 0x11650, 0x116C0, 0x11730, 0x118E0, 0x11950, 0x11C50, 0x11D50, 0x11DA0, 0x16A60, 0x16AC0, 0x16B50,
    0x1E140, 0x1E2F0, 0x1E950,
];

/// Text in NFKC with ASCII digits, plain spaces, dashes and quotes, `\n` for every line ending and no zero-width
/// marks, and the way back to its source.
pub struct Normalised {
    pub text: String,
    /// Where each letter starts in `text`, and the bytes that it came from. Empty where the two are the same.
    letters: Vec<(usize, Range<usize>)>,
}

impl Normalised {
    pub fn new(source: &str) -> Self {
        if source.bytes().all(|byte| matches!(byte, b' '..=b'~' | b'\n')) {
            return Self { text: source.to_owned(), letters: Vec::new() };
        }
        let (mut text, mut letters) = (String::with_capacity(source.len()), Vec::new());
        let (mut marks, mut colour_ends) = (String::new(), 0);
        let shows = |&(at, c): &(usize, char)| {
            colour_ends = colour_ends.max(at + colour_code(&source[at..]));
            at >= colour_ends && !is_invisible(c)
        };
        let mut visible = source.char_indices().filter(shows).peekable();
        while let Some((start, first)) = visible.next() {
            let mut end = start + first.len_utf8();
            let belongs = |c| if first == '\r' { c == '\n' } else { joins_previous(c) };
            marks.clear();
            while let Some((at, mark)) = visible.next_if(|&(_, c)| belongs(c)) {
                end = at + mark.len_utf8();
                marks.push(mark);
            }
            letters.push((text.len(), start..end));
            if first == '\r' || (first.is_ascii() && marks.is_empty()) {
                text.push(plain(first));
            } else {
                text.extend([first].into_iter().chain(marks.chars()).nfkc().map(plain));
            }
        }
        Self { text, letters }
    }

    /// The bytes of the source that `range` came from, widened to whole letters.
    pub fn source_range(&self, range: Range<usize>) -> Range<usize> {
        if self.letters.is_empty() {
            return range;
        }
        let source_of = |offset| &self.letters[self.letters.partition_point(|(start, _)| *start <= offset) - 1].1;
        let start = source_of(range.start).start;
        start..if range.is_empty() { start } else { source_of(range.end - 1).end }
    }
}

/// The length of the terminal's colour code that `text` starts with, or 0. Saved logs are full of them.
fn colour_code(text: &str) -> usize {
    let Some(rest) = text.strip_prefix("\u{1b}[") else { return 0 };
    let settings = rest.bytes().take(32).take_while(|byte| byte.is_ascii_digit() || *byte == b';').count();
    if rest[settings..].starts_with(['m', 'K']) { settings + 3 } else { 0 }
}

fn joins_previous(c: char) -> bool {
    !c.is_ascii() && (is_combining_mark(c) || matches!(c, '\u{1160}'..='\u{11FF}' | '\u{FF9E}' | '\u{FF9F}'))
}

/// Unicode's default-ignorable code points, and controls other than white space.
fn is_invisible(c: char) -> bool {
    matches!(c,
        '\u{AD}' | '\u{34F}' | '\u{61C}' | '\u{115F}' | '\u{1160}' | '\u{17B4}' | '\u{17B5}' | '\u{180B}'..='\u{180F}'
        | '\u{200B}'..='\u{200F}' | '\u{202A}'..='\u{202E}' | '\u{2060}'..='\u{206F}' | '\u{3164}'
        | '\u{FE00}'..='\u{FE0F}' | '\u{FEFF}' | '\u{FFA0}' | '\u{1D173}'..='\u{1D17A}' | '\u{E0000}'..='\u{E0FFF}')
        || (c.is_control() && !c.is_whitespace())
}

fn plain(c: char) -> char {
    match c {
        '\n' | '\r' | '\u{85}' | '\u{2028}' | '\u{2029}' => '\n',
        '\u{2010}'..='\u{2013}' | '\u{2212}' => '-',
        '‘' | '’' => '\'',
        '“' | '”' | '„' | '«' | '»' => '"',
        _ if c.is_whitespace() => ' ',
        _ if c.is_ascii() || !c.is_numeric() => c,
        _ => ZEROS.iter().find_map(|&zero| char::from_digit(u32::from(c).checked_sub(zero)?, 10)).unwrap_or(c),
    }
}
