//! Our own tagger, for personal details that have no label and no fixed shape. `models/tagger/` says how it is made.

mod ordinary;
mod rows;
mod spans;
#[cfg(test)]
mod tests;

use std::sync::{Mutex, PoisonError};

use anyhow::{Context, anyhow, ensure};
use ort::session::Session;
use ort::value::Tensor;
use tokenizers::Tokenizer;

use self::rows::Window;
use self::spans::Chances;
use super::Span;
use crate::inference::Runtime;

static WEIGHTS: &[u8] = include_bytes!("../../../models/tagger/tagger.onnx");
static TOKENIZER: &[u8] = include_bytes!("../../../models/tagger/tokenizer.json");

pub struct Tagger {
    tokenizer: Tokenizer,
    session: Mutex<Session>,
}

struct Token {
    id: u32,
    /// What the id leaves out: 3 × (joined, spaced, on a new line) + capitals, up to 2.
    shape: u32,
    /// Tokens of one word share this. A mark of punctuation is a word.
    word: Option<u32>,
    start: usize,
    end: usize,
}

impl Tagger {
    pub fn load(runtime: &Runtime) -> anyhow::Result<Self> {
        let tokenizer = Tokenizer::from_bytes(TOKENIZER).map_err(anyhow::Error::from_boxed)?;
        let session = runtime.cpu_session(WEIGHTS).context("ONNX Runtime refused the tagger")?;
        Ok(Self { tokenizer, session: Mutex::new(session) })
    }

    /// The spans of each text, in order. A text's spans do not depend on the other texts.
    pub fn tag(&self, texts: &[&str]) -> anyhow::Result<Vec<Vec<Span>>> {
        let tokens = texts.iter().map(|text| self.tokens(text)).collect::<anyhow::Result<Vec<_>>>()?;
        let mut chances: Vec<_> = tokens.iter().map(|tokens| vec![Chances::default(); tokens.len()]).collect();
        for row in rows::pack(tokens.iter().map(Vec::len)) {
            let answers = self.run(&row, &tokens)?;
            let places = row.iter().flat_map(|window| window.read.clone().map(move |token| (window, token)));
            for ((window, token), answer) in places.zip(answers) {
                if window.kept.contains(&token) {
                    chances[window.text][token] = answer;
                }
            }
        }
        let spans = |((text, tokens), chances): ((&&str, &Vec<Token>), &Vec<Chances>)| {
            let mut spans = spans::decode(text, tokens, chances);
            spans.retain(|span| !ordinary::explains(text, span));
            spans
        };
        Ok(texts.iter().zip(&tokens).zip(&chances).map(spans).collect())
    }

    fn tokens(&self, text: &str) -> anyhow::Result<Vec<Token>> {
        // The library's error could quote the text.
        let encoding = self.tokenizer.encode(text, false).map_err(|_| anyhow!("the tagger cannot split a text"))?;
        let mut tokens: Vec<Token> = Vec::with_capacity(encoding.len());
        for ((&id, &(start, end)), &word) in
            encoding.get_ids().iter().zip(encoding.get_offsets()).zip(encoding.get_word_ids())
        {
            let spacing = match tokens.last().map(|last| text.get(last.end..start).unwrap_or_default()) {
                Some("") => 0,
                Some(gap) if !gap.contains('\n') => 1,
                _ => 2,
            };
            let capitals = text[start..end].chars().filter(|letter| letter.is_uppercase()).take(2).count() as u32;
            tokens.push(Token { id, shape: 3 * spacing + capitals, word, start, end });
        }
        Ok(tokens)
    }

    /// An answer for each token that the row's windows read.
    fn run(&self, row: &[Window], tokens: &[Vec<Token>]) -> anyhow::Result<Vec<Chances>> {
        let read = || row.iter().flat_map(|window| tokens[window.text][window.read.clone()].iter().zip(0..));
        let length = read().count();
        let input = |values: Vec<i64>| Tensor::from_array(([1, length], values));
        let inputs = ort::inputs![
            "ids" => input(read().map(|(token, _)| token.id.into()).collect())?,
            "shapes" => input(read().map(|(token, _)| token.shape.into()).collect())?,
            "positions" => input(read().map(|(_, position)| position).collect())?,
        ];
        let mut session = self.session.lock().unwrap_or_else(PoisonError::into_inner);
        let outputs = session.run(inputs).context("the tagger failed")?;
        let (answers, rest) = outputs[0].try_extract_tensor::<f32>()?.1.as_chunks();
        ensure!(answers.len() == length && rest.is_empty(), "the tagger's answer has the wrong size");
        Ok(answers.to_vec())
    }
}
