//! The profile's encryption: XChaCha20-Poly1305, with a key from the keyring or from a passphrase through Argon2id.

use anyhow::{Context, anyhow, ensure};
use argon2::{Algorithm, Argon2, Params, Version};
use base64::prelude::{BASE64_STANDARD, Engine};
use chacha20poly1305::aead::{Aead, Generate, KeyInit};
use chacha20poly1305::{XChaCha20Poly1305, XNonce};
use serde::{Deserialize, Serialize};
use unicode_normalization::UnicodeNormalization;
use zeroize::Zeroizing;

use super::error::StoreError;
use super::keyring;
use crate::page::Raw;

pub const VERSION: u32 = 1;
/// RFC 9106's second recommendation.
const MEMORY_KIB: u32 = 64 << 10;
const PASSES: u32 = 3;
const LANES: u32 = 4;

#[derive(Serialize, Deserialize)]
pub struct Envelope {
    version: u32,
    pub key: KeySource,
    nonce: String,
    encrypted: String,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase", tag = "from")]
pub enum KeySource {
    Keyring { id: String },
    Passphrase { salt: String, memory_kib: u32, passes: u32, lanes: u32 },
}

#[derive(Clone)]
pub struct EncryptionKey {
    pub source: KeySource,
    bytes: Zeroizing<[u8; 32]>,
}

impl KeySource {
    pub fn new_passphrase() -> Self {
        Self::Passphrase { salt: random_id(), memory_kib: MEMORY_KIB, passes: PASSES, lanes: LANES }
    }

    /// The passphrase is ignored where the key is in the keyring.
    pub fn key(&self, passphrase: &Raw) -> anyhow::Result<EncryptionKey> {
        let mut bytes = Zeroizing::new([0; 32]);
        match self {
            Self::Keyring { id } => {
                let kept = keyring::entry(&entry_name(id)).and_then(|entry| entry.get_password()).map(Zeroizing::new);
                let length = kept.ok().and_then(|kept| BASE64_STANDARD.decode_slice(&*kept, &mut *bytes).ok());
                ensure!(length == Some(32), StoreError::NoProfileKey);
            }
            Self::Passphrase { salt, memory_kib, passes, lanes } => {
                ensure!(*memory_kib <= 16 * MEMORY_KIB && *passes <= 16, StoreError::KeyTooCostly);
                // The same keys give different code points on different keyboards.
                let typed = Zeroizing::new(passphrase.expose().trim().nfkc().collect::<String>());
                let derive = |params| {
                    let argon = Argon2::new(Algorithm::Argon2id, Version::V0x13, params);
                    argon.hash_password_into(typed.as_bytes(), salt.as_bytes(), &mut *bytes)
                };
                let derived = Params::new(*memory_kib, *passes, *lanes, None).and_then(derive);
                derived.map_err(|error| anyhow!(StoreError::KeyUnderivable(error)))?;
            }
        }
        Ok(EncryptionKey { source: self.clone(), bytes })
    }

    pub fn discard(&self) -> anyhow::Result<()> {
        if let Self::Keyring { id } = self { keyring::forget(&entry_name(id)) } else { Ok(()) }
    }
}

impl EncryptionKey {
    /// `None` where there is no keyring, or it stays locked.
    pub fn new_in_keyring() -> Option<Self> {
        let (id, bytes) = (random_id(), Zeroizing::new(<[u8; 32]>::generate()));
        keyring::entry(&entry_name(&id)).ok()?.set_password(&Zeroizing::new(BASE64_STANDARD.encode(*bytes))).ok()?;
        Some(Self { source: KeySource::Keyring { id }, bytes })
    }

    pub fn seal(&self, plain: &[u8]) -> anyhow::Result<Vec<u8>> {
        let nonce = XNonce::generate();
        let encrypted = self.cipher().encrypt(&nonce, plain).ok().context(StoreError::Unencryptable)?;
        let (nonce, encrypted) = (BASE64_STANDARD.encode(nonce), BASE64_STANDARD.encode(encrypted));
        Ok(serde_json::to_vec_pretty(&Envelope { version: VERSION, key: self.source.clone(), nonce, encrypted })?)
    }

    /// `None` if this is the wrong key, or the envelope has been altered.
    pub fn open(&self, envelope: &Envelope) -> Option<Raw> {
        let nonce = XNonce::try_from(&BASE64_STANDARD.decode(&envelope.nonce).ok()?[..]).ok()?;
        let plain = self.cipher().decrypt(&nonce, &BASE64_STANDARD.decode(&envelope.encrypted).ok()?[..]).ok()?;
        String::from_utf8(plain).ok().map(Raw::from)
    }

    fn cipher(&self) -> XChaCha20Poly1305 {
        XChaCha20Poly1305::new((&*self.bytes).into())
    }
}

pub fn random_id() -> String {
    format!("{:032x}", u128::from_le_bytes(Generate::generate()))
}

/// Each profile has a key of its own, so that erasing one leaves another home's readable.
fn entry_name(id: &str) -> String {
    format!("profile {id}")
}
