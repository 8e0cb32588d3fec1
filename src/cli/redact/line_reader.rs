//! Lines of text from a stream, as soon as they have arrived.

use std::io::{BufRead, BufReader, Read};

use anyhow::{anyhow, ensure};
use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

const MOST_LINE_MIB: usize = 8;

pub struct InputLine {
    /// From 1.
    pub number: usize,
    pub text: String,
    /// As it was read: `\n`, `\r\n`, `\r`, or nothing at the end of the input.
    pub ending: &'static str,
}

/// Reads UTF-8, or UTF-16 that has a byte-order mark.
pub struct LineReader<R> {
    source: BufReader<DecodeReaderBytes<R, Vec<u8>>>,
    count: usize,
    /// Held back until the lines before it have been handed over.
    failure: Option<anyhow::Error>,
}

impl<R: Read> LineReader<R> {
    pub fn new(source: R) -> Self {
        let decoded = DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(source);
        Self { source: BufReader::with_capacity(1 << 15, decoded), count: 0, failure: None }
    }

    /// The next line and all that follow it without a wait. Empty at the end of the input.
    pub fn batch(&mut self) -> anyhow::Result<Vec<InputLine>> {
        let mut lines = Vec::new();
        while self.failure.is_none() && (lines.is_empty() || self.source.buffer().contains(&b'\n')) {
            match self.line() {
                Ok(Some(line)) => lines.push(line),
                Ok(None) => break,
                Err(failure) => self.failure = Some(failure),
            }
        }
        self.failure.take_if(|_| lines.is_empty()).map_or(Ok(lines), Err)
    }

    fn line(&mut self) -> anyhow::Result<Option<InputLine>> {
        let (number, mut bytes) = (self.count + 1, Vec::new());
        let ending = loop {
            let buffer = self.source.fill_buf()?;
            let length = buffer.iter().position(|byte| b"\r\n".contains(byte)).unwrap_or(buffer.len());
            let (stop, finished) = (buffer.get(length).copied(), buffer.is_empty());
            ensure!(
                !buffer[..length].contains(&0),
                "line {number} is not text; give UTF-8 text, a PDF, or a PNG, JPEG, WebP, GIF, BMP or TIFF image"
            );
            bytes.extend_from_slice(&buffer[..length]);
            ensure!(
                bytes.len() <= MOST_LINE_MIB << 20,
                "line {number} is longer than {MOST_LINE_MIB} MiB; break it into shorter lines"
            );
            self.source.consume(length + usize::from(stop.is_some()));
            match stop {
                Some(b'\r') if self.source.fill_buf()?.starts_with(b"\n") => {
                    self.source.consume(1);
                    break "\r\n";
                }
                Some(b'\r') => break "\r",
                Some(_) => break "\n",
                None if finished && bytes.is_empty() => return Ok(None),
                None if finished => break "",
                None => {}
            }
        };
        self.count = number;
        let text =
            String::from_utf8(bytes).map_err(|_| anyhow!("line {number} is not UTF-8; save the file as UTF-8"))?;
        Ok(Some(InputLine { number, text, ending }))
    }
}
