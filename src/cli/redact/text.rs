//! Plain text and JSON Lines. Each batch is written as soon as it has been read.

use std::io::{Read, Write};

use anyhow::{anyhow, bail};
use serde::Serialize;
use serde_json::Value;

use super::line_reader::{InputLine, LineReader};
use crate::detect::text::{LabelledText, TextStream};
use crate::detect::{Detector, Span, TextPosition};
use crate::protocol::{Category, Level};
use crate::sanitize::Redactor;

/// A value keeps its placeholder from the first line to the last.
pub fn redact_document(
    mut lines: LineReader<impl Read>,
    out: &mut dyn Write,
    detector: &Detector,
    level: Level,
) -> anyhow::Result<()> {
    let (mut document, mut redactor) = (TextStream::default(), Redactor::default());
    loop {
        let batch = lines.batch()?;
        if batch.is_empty() {
            return Ok(());
        }
        let texts: Vec<&str> = batch.iter().map(|line| line.text.as_str()).collect();
        for (line, spans) in batch.iter().zip(detector.find_in_document(&mut document, &texts, level)?) {
            write!(out, "{}{}", redactor.text(&line.text, &spans).0, line.ending)?;
        }
        out.flush()?;
    }
}

#[derive(Serialize)]
struct Record {
    text: String,
    spans: Vec<CodePoints>,
}

#[derive(Serialize)]
struct CodePoints {
    start: usize,
    end: usize,
    category: Category,
}

/// Each record stands alone, and its placeholders count from 1. Empty lines are skipped.
pub fn redact_records(
    mut lines: LineReader<impl Read>,
    out: &mut dyn Write,
    detector: &Detector,
    level: Level,
) -> anyhow::Result<()> {
    loop {
        let batch = lines.batch()?;
        if batch.is_empty() {
            return Ok(());
        }
        let (mut texts, records) = (Vec::new(), batch.iter().filter(|line| !line.text.trim().is_empty()));
        let parsed = records.map(text_of).try_for_each(|text| text.map(|text| texts.push(text)));
        let passages: Vec<LabelledText> =
            texts.iter().map(|text| LabelledText::at(TextPosition::data(level), text)).collect();
        for (text, spans) in texts.iter().zip(detector.find(&passages)?) {
            let (redacted, spans) = Redactor::default().text(text, &spans);
            let record = Record { text: redacted, spans: in_code_points(text, &spans) };
            writeln!(out, "{}", serde_json::to_string(&record)?)?;
        }
        out.flush()?;
        parsed?;
    }
}

/// Serde's own messages quote the input, so none is passed on.
fn text_of(line: &InputLine) -> anyhow::Result<String> {
    const ADVICE: &str = r#"each line must be an object such as {"text": "…"}"#;
    // Files that were joined end to end each bring their own byte-order mark.
    let mut record: Value = serde_json::from_str(line.text.trim_start_matches('\u{feff}'))
        .map_err(|error| anyhow!("line {} is not JSON, from column {}; {ADVICE}", line.number, error.column()))?;
    match record.get_mut("text").map(Value::take) {
        Some(Value::String(text)) => Ok(text),
        _ => bail!("line {} has no string named \"text\"; {ADVICE}", line.number),
    }
}

fn in_code_points(text: &str, spans: &[Span]) -> Vec<CodePoints> {
    let (mut bytes, mut points) = (0, 0);
    let mut advance = |to: usize| {
        points += text[bytes..to].chars().count();
        bytes = to;
        points
    };
    let convert = |span: &Span| CodePoints {
        start: advance(span.range.start),
        end: advance(span.range.end),
        category: span.category,
    };
    spans.iter().map(convert).collect()
}
