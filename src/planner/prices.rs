//! The makers' list prices of December 2026.

/// A model, and its dollars for a million tokens: of input, read from the cache, written to it, and of output.
const PRICES: [(&str, [f64; 4]); 11] = [
    ("gpt-5.4", [2.5, 0.25, 2.5, 15.0]),
    ("gpt-5.4-mini", [0.75, 0.075, 0.75, 4.5]),
    ("gpt-5.4-nano", [0.2, 0.02, 0.2, 1.25]),
    ("gpt-6-luna", [0.1, 0.01, 0.125, 0.5]),
    ("gpt-6.2-sol", [2.0, 0.1, 2.5, 10.0]),
    ("gemini-3.5-flash-lite", [0.3, 0.03, 0.3, 2.5]),
    ("gemini-3.7-flash", [0.75, 0.075, 0.75, 3.75]),
    ("gemini-3.8-flash", [0.75, 0.075, 0.75, 3.75]),
    ("claude-haiku-5-5", [0.1, 0.01, 0.125, 0.5]),
    ("claude-sonnet-5-5", [2.0, 0.1, 2.5, 10.0]),
    ("claude-opus-5-5", [4.0, 0.2, 5.0, 20.0]),
];

/// What one request is billed for.
#[derive(Clone, Copy, Default)]
pub struct TokenCounts {
    /// Those read from the cache and written to it are among these.
    pub input: u64,
    pub cache_read: u64,
    pub cache_written: u64,
    pub output: u64,
}

pub fn dollars(model: &str, TokenCounts { input, cache_read, cache_written, output }: TokenCounts) -> Option<f64> {
    let (_, prices) = PRICES.iter().find(|(name, _)| *name == model)?;
    let counts = [input.saturating_sub(cache_read).saturating_sub(cache_written), cache_read, cache_written, output];
    Some(counts.iter().zip(prices).map(|(count, price)| *count as f64 * price / 1e6).sum())
}

#[cfg(test)]
#[test]
fn cached_tokens_cost_less_and_an_unknown_model_has_no_price() {
    let counts = TokenCounts { input: 3_000_000, cache_read: 1_000_000, cache_written: 1_000_000, output: 100_000 };
    assert!((dollars("claude-sonnet-5-5", counts).unwrap() - 5.6).abs() < 1e-9);
    assert_eq!(dollars("claude-sonnet-5", counts), None);
}
