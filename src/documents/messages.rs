//! What passes between the app and a document's process: a line of JSON, and then the bytes that it announces.

use std::io::{self, BufRead, Read, Write};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use zeroize::Zeroizing;

/// Of the JSON, and of the bytes.
const LONGEST_PART: u64 = 256 << 20;

#[derive(Serialize, Deserialize)]
pub enum Request {
    /// The bytes are the file. The reply is its `Content`.
    Open,
    /// The bytes are a CSV file or a workbook. The reply is each sheet's rows, with no guess at what is a table.
    Cells,
    /// The bytes are a password, and the reply is that of `Open`.
    Unlock,
    /// The reply is the `Content` with the text of its scanned pages.
    ReadScans,
    /// The reply lists the page's lines with a word that has left no ink, and its bytes are a PNG of this many pixels across.
    Draw { page: usize, width: u32 },
}

pub fn write(out: &mut impl Write, message: &impl Serialize, bytes: &[u8]) -> io::Result<()> {
    let mut line = Zeroizing::new(serde_json::to_vec(&(message, bytes.len()))?);
    line.push(b'\n');
    out.write_all(&line)?;
    out.write_all(bytes)?;
    out.flush()
}

pub fn read<Message: DeserializeOwned>(source: &mut impl BufRead) -> io::Result<(Message, Vec<u8>)> {
    let mut line = Zeroizing::new(Vec::new());
    source.take(LONGEST_PART).read_until(b'\n', &mut line)?;
    let (message, length): (Message, u64) = serde_json::from_slice(&line)?;
    let mut bytes = vec![0; length.min(LONGEST_PART) as usize];
    source.read_exact(&mut bytes)?;
    Ok((message, bytes))
}
