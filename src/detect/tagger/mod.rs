//! Our own tagger, for personal details that have no label and no fixed shape. `models/tagger/` says how it is made.

mod batching;
mod decoding;
pub mod lexicon;
#[cfg(test)]
mod tests;

use anyhow::{Context, ensure};
use tokenizers::Tokenizer;

use self::batching::TokenWindow;
use self::decoding::Probabilities;
use super::Span;
use crate::inference::{Model, ModelError, ModelInput};

static TOKENIZER: &[u8] = include_bytes!("../../../models/tagger/tokenizer.json");

/// So many tokens of its label go before a value.
const LABEL_TOKENS: usize = 4;
/// How many shapes a token can have in one role.
const SHAPES: u32 = 9;

/// What a text is to its page. "Diabetes" is harmless in an article or a menu, and personal in a cell.
#[derive(Clone, Copy, PartialEq, Hash)]
pub enum TextRole<'a> {
    /// Any text outside a person's own page.
    Plain,
    Wording,
    Data {
        label: &'a str,
    },
}

pub struct Tagger {
    tokenizer: Tokenizer,
    model: Model,
}

struct ModelToken {
    id: u32,
    /// What the id leaves out: 9 × (plain, wording, data, label) + 3 × (joined, spaced, on a new line) + capitals, up to 2.
    shape: u32,
    /// Tokens of one word share this. A mark of punctuation is a word.
    word: Option<u32>,
    start: usize,
    end: usize,
}

impl Tagger {
    pub fn load(model: Model) -> anyhow::Result<Self> {
        let tokenizer = Tokenizer::from_bytes(TOKENIZER).map_err(anyhow::Error::from_boxed)?;
        model.load().context(ModelError::TaggerRefused)?;
        Ok(Self { tokenizer, model })
    }

    /// The spans of each text, in order. A text's spans do not depend on the other texts.
    pub fn tag(&self, texts: &[(&str, TextRole)]) -> anyhow::Result<Vec<Vec<Span>>> {
        let tokens =
            texts.iter().map(|&(text, role)| self.tokens_in_role(text, role)).collect::<anyhow::Result<Vec<_>>>()?;
        let mut chances: Vec<_> = tokens.iter().map(|tokens| vec![Probabilities::default(); tokens.len()]).collect();
        for row in batching::pack(tokens.iter().map(Vec::len)) {
            let answers = self.run(&row, &tokens)?;
            let places = row.iter().flat_map(|window| window.read.clone().map(move |token| (window, token)));
            for ((window, token), answer) in places.zip(answers) {
                if window.kept.contains(&token) {
                    chances[window.text][token] = answer;
                }
            }
        }
        let spans = texts.iter().zip(&tokens).zip(&chances).map(|((&(text, role), tokens), chances)| {
            let label = tokens.iter().take_while(|token| token.shape >= 3 * SHAPES).count();
            let mut spans = decoding::decode(text, role, &tokens[label..], &chances[label..]);
            spans.retain(|span| !lexicon::explains(text, role, span));
            spans
        });
        Ok(spans.collect())
    }

    fn tokens_in_role(&self, text: &str, role: TextRole) -> anyhow::Result<Vec<ModelToken>> {
        match role {
            TextRole::Plain => self.tokens(text, 0),
            TextRole::Wording => self.tokens(text, 1),
            TextRole::Data { label } => {
                let label = self.tokens(label.trim_end_matches([':', ' ']), 3)?.into_iter().take(LABEL_TOKENS);
                Ok(label.chain(self.tokens(text, 2)?).collect())
            }
        }
    }

    fn tokens(&self, text: &str, role: u32) -> anyhow::Result<Vec<ModelToken>> {
        // The library's error could quote the text.
        let encoding = self.tokenizer.encode(text, false).map_err(|_| ModelError::TextUnsplittable)?;
        let mut tokens: Vec<ModelToken> = Vec::with_capacity(encoding.len());
        for ((&id, &(start, end)), &word) in
            encoding.get_ids().iter().zip(encoding.get_offsets()).zip(encoding.get_word_ids())
        {
            let spacing = match tokens.last().map(|last| text.get(last.end..start).unwrap_or_default()) {
                Some("") => 0,
                Some(gap) if !gap.contains('\n') => 1,
                _ => 2,
            };
            let capitals = text[start..end].chars().filter(|letter| letter.is_uppercase()).take(2).count() as u32;
            tokens.push(ModelToken { id, shape: SHAPES * role + 3 * spacing + capitals, word, start, end });
        }
        Ok(tokens)
    }

    /// An answer for each token that the row's windows read.
    fn run(&self, row: &[TokenWindow], tokens: &[Vec<ModelToken>]) -> anyhow::Result<Vec<Probabilities>> {
        let read = || row.iter().flat_map(|window| tokens[window.text][window.read.clone()].iter().zip(0..));
        let input = ModelInput::Tokens {
            ids: read().map(|(token, _)| token.id.into()).collect(),
            shapes: read().map(|(token, _)| token.shape.into()).collect(),
            positions: read().map(|(_, position)| position).collect(),
        };
        let answers = self.model.run(&input, |outputs| {
            let (answers, rest) = outputs[0].try_extract_tensor::<f32>()?.1.as_chunks();
            ensure!(answers.len() == read().count() && rest.is_empty(), ModelError::WrongOutputSize);
            Ok(answers.to_vec())
        });
        answers.context(ModelError::TaggerFailed)
    }
}
