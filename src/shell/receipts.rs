//! A task's receipts: the very bytes of each request, and where they went.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::Serialize;
use serde_json::value::RawValue;

use crate::agent::Receipt;
use crate::protocol::{Category, Privacy};

const VERSION: u32 = 1;
/// Each holds a picture, so a very long task lets go of its oldest.
const MOST_KEPT: usize = 100;

#[derive(Serialize)]
struct ReceiptFile<'a> {
    version: u32,
    destination: &'a str,
    redactions: &'a BTreeMap<Category, u32>,
    privacy: &'a Privacy,
    bytes: usize,
    /// Byte for byte as it was sent.
    request: &'a RawValue,
}

#[derive(Default)]
pub struct Receipts {
    kept: BTreeMap<u32, Arc<Receipt>>,
    last_id: u32,
}

impl Receipts {
    pub fn keep(&mut self, receipt: Arc<Receipt>) -> u32 {
        self.last_id += 1;
        self.kept.insert(self.last_id, receipt);
        if self.kept.len() > MOST_KEPT {
            self.kept.pop_first();
        }
        self.last_id
    }

    /// Without an id, the last one.
    pub fn get(&self, id: Option<u32>) -> Option<&Arc<Receipt>> {
        self.kept.get(&id.unwrap_or(self.last_id))
    }

    pub fn clear(&mut self) {
        self.kept.clear();
    }
}

pub fn as_a_file(Receipt { destination, body, redactions, privacy, .. }: &Receipt) -> anyhow::Result<Vec<u8>> {
    let request = serde_json::from_slice(body)?;
    Ok(serde_json::to_vec_pretty(&ReceiptFile {
        version: VERSION,
        destination,
        redactions,
        privacy,
        bytes: body.len(),
        request,
    })?)
}
