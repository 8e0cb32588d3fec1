//! Cuts long texts into windows, and packs short ones together, so that no time goes on padding.

use std::ops::Range;

/// The most tokens that the model reads at once.
const ROW: usize = 128;
/// Tokens at a cut lack context on one side, so the neighbouring window answers for them.
const MARGIN: usize = 16;

/// Tokens of one text.
pub struct TokenWindow {
    pub text: usize,
    pub read: Range<usize>,
    /// The part of `read` that this window answers for.
    pub kept: Range<usize>,
}

/// Rows of windows, for texts of these numbers of tokens.
pub fn pack(lengths: impl Iterator<Item = usize>) -> Vec<Vec<TokenWindow>> {
    let mut rows: Vec<Vec<TokenWindow>> = Vec::new();
    let mut room = 0;
    for window in lengths.enumerate().flat_map(|(text, length)| windows(text, length)) {
        let size = window.read.len();
        match rows.last_mut() {
            Some(row) if size <= room => row.push(window),
            _ => {
                rows.push(vec![window]);
                room = ROW;
            }
        }
        room -= size;
    }
    rows
}

fn windows(text: usize, length: usize) -> impl Iterator<Item = TokenWindow> {
    let mut answered = 0_usize;
    std::iter::from_fn(move || {
        let start = answered.saturating_sub(MARGIN);
        let end = length.min(start + ROW);
        let kept = answered..if end == length { end } else { end - MARGIN };
        answered = kept.end;
        (!kept.is_empty()).then_some(TokenWindow { text, read: start..end, kept })
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_token_is_answered_for_once_and_with_context() {
        let lengths: Vec<usize> = (0..400).chain([3, 0, 5000, 1]).collect();
        let mut answered = vec![0; lengths.len()];
        for row in pack(lengths.iter().copied()) {
            assert!(row.iter().map(|window| window.read.len()).sum::<usize>() <= ROW);
            for TokenWindow { text, read, kept } in row {
                assert_eq!(kept.start, answered[text]);
                assert_eq!(read, kept.start.saturating_sub(MARGIN)..lengths[text].min(kept.end + MARGIN));
                answered[text] = kept.end;
            }
        }
        assert_eq!(answered, lengths);
    }

    #[test]
    fn short_texts_share_a_row() {
        assert_eq!(pack([4; 64].into_iter()).len(), 2);
    }
}
