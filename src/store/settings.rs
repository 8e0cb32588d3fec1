//! The settings: one commented TOML file, which the user may edit too.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{ErrorKind, Read};
use std::num::NonZeroU32;
use std::path::{Path, PathBuf};

use anyhow::{Context, anyhow, ensure};
use clap::ValueEnum;
use encoding_rs_io::DecodeReaderBytes;
use serde::de::{Error, IgnoredAny};
use serde::{Deserialize, Deserializer, Serialize};
use toml_edit::ser::ValueSerializer;
use toml_edit::{DocumentMut, Item, Table, Value};

use crate::guard::Mode;

const VERSION: u32 = 1;
const MAX_BYTES: u64 = 1 << 20;
const DEFAULTS: &str = include_str!("../../assets/settings.toml");

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    #[serde(rename = "version")]
    _version: IgnoredAny,
    /// Empty leaves the choice to the planner.
    pub model: String,
    #[serde(deserialize_with = "mode_as_typed")]
    pub mode: Mode,
    pub max_steps: NonZeroU32,
    /// By the services' ids.
    pub connections: BTreeMap<String, Connection>,
}

/// An empty text stands for the default.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Connection {
    pub address: String,
    pub model: String,
    /// So that the keyring is opened only when a key is needed.
    pub key_in_keyring: bool,
}

impl Default for Settings {
    fn default() -> Self {
        let max_steps = const { NonZeroU32::new(40).unwrap() };
        Self {
            _version: IgnoredAny,
            model: String::new(),
            mode: Mode::default(),
            max_steps,
            connections: BTreeMap::new(),
        }
    }
}

impl Settings {
    pub fn with_model(model: &str) -> Self {
        Self { model: model.into(), ..Self::default() }
    }
}

/// Takes the menu's spelling too: "Trusted flow".
fn mode_as_typed<'de, D: Deserializer<'de>>(input: D) -> Result<Mode, D::Error> {
    let typed = String::deserialize(input)?.trim().to_lowercase();
    Mode::from_str(typed.trim_end_matches(" flow"), false)
        .map_err(|_| D::Error::custom(r#"the mode must be "suggest", "confirm" or "trusted""#))
}

/// One setting's new value.
pub enum Change<'a> {
    Model(&'a str),
    Mode(Mode),
    Connection(&'a str, &'a Connection),
}

#[derive(Clone)]
pub struct SettingsFile {
    folder: PathBuf,
}

impl SettingsFile {
    pub fn in_folder(folder: &Path) -> Self {
        Self { folder: folder.into() }
    }

    /// The defaults where there is no file.
    pub fn load(&self) -> anyhow::Result<Settings> {
        self.parse(&self.read()?)
    }

    /// Changes one value and keeps the rest, comments included. A file with a mistake in it is left as it is.
    pub fn save(&self, change: Change) -> anyhow::Result<()> {
        let unwritable = || format!("{} cannot be written; check its folder's permissions", self.path().display());
        // Held until the end, so that two running copies do not undo each other's changes.
        let _lock = self.lock().with_context(unwritable)?;
        let text = self.read()?;
        self.parse(&text)?;

        let mut document: DocumentMut = text.parse()?;
        document.entry("version").or_insert(toml_edit::value(i64::from(VERSION)));
        let root = document.as_item_mut();
        match change {
            Change::Model(model) => set(root, "model", model.into()),
            Change::Mode(mode) => set(root, "mode", mode.serialize(ValueSerializer::new())?),
            Change::Connection(id, connection) => {
                let table = table_in(table_in(root, "connections"), id);
                set(table, "address", connection.address.as_str().into());
                set(table, "model", connection.model.as_str().into());
                set(table, "key_in_keyring", connection.key_in_keyring.into());
            }
        }
        super::write_atomically(&self.path(), document.to_string().as_bytes()).with_context(unwritable)
    }

    fn path(&self) -> PathBuf {
        self.folder.join("settings.toml")
    }

    fn lock(&self) -> std::io::Result<File> {
        fs::create_dir_all(&self.folder)?;
        let lock = File::create(self.folder.join("settings.lock"))?;
        lock.lock()?;
        Ok(lock)
    }

    fn read(&self) -> anyhow::Result<String> {
        let path = self.path();
        let mut text = String::new();
        match File::open(&path).and_then(|file| DecodeReaderBytes::new(file).take(MAX_BYTES).read_to_string(&mut text))
        {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(DEFAULTS.into()),
            read => read.map_err(|error| anyhow!("{} cannot be read ({error}); mend or delete it", path.display()))?,
        };
        ensure!((text.len() as u64) < MAX_BYTES, "{} is larger than 1 MiB; mend or delete it", path.display());
        Ok(text)
    }

    fn parse(&self, text: &str) -> anyhow::Result<Settings> {
        #[derive(Deserialize)]
        struct Versioned {
            version: Option<u32>,
        }
        let path = self.path();
        let explain = |error: toml_edit::de::Error| {
            let line = 1 + text.bytes().take(error.span().map_or(0, |span| span.start)).filter(|&b| b == b'\n').count();
            anyhow!("{}, line {line}: {}; mend or delete that line", path.display(), error.message().trim())
        };
        let version = toml_edit::de::from_str::<Versioned>(text).map_err(explain)?.version.unwrap_or(VERSION);
        ensure!(version <= VERSION, "{} was written by a newer PRIVIS; upgrade, or delete the file", path.display());
        toml_edit::de::from_str(text).map_err(explain)
    }
}

/// Keeps the old value's comment.
fn set(table: &mut Item, key: &str, mut value: Value) {
    if let Some(old) = table.get(key).and_then(Item::as_value) {
        *value.decor_mut() = old.decor().clone();
    }
    table[key] = Item::Value(value);
}

fn table_in<'a>(parent: &'a mut Item, key: &str) -> &'a mut Item {
    let mut table = Table::new();
    table.set_implicit(true);
    let new = if parent.is_inline_table() { toml_edit::value(table.into_inline_table()) } else { Item::Table(table) };
    parent[key].or_insert(new)
}

#[cfg(test)]
mod tests {
    use super::*;

    const STORED: &str = include_str!("../../fixtures/settings/v1.toml");

    fn file_holding(bytes: impl AsRef<[u8]>) -> (tempfile::TempDir, SettingsFile) {
        let home = tempfile::tempdir().unwrap();
        let file = SettingsFile::in_folder(home.path());
        fs::write(file.path(), bytes).unwrap();
        (home, file)
    }

    #[test]
    fn the_first_change_writes_the_commented_defaults() {
        let home = tempfile::tempdir().unwrap();
        let file = SettingsFile::in_folder(&home.path().join("not/there"));
        assert_eq!(file.load().unwrap(), Settings::default());
        file.save(Change::Mode(Mode::Suggest)).unwrap();
        assert_eq!(file.read().unwrap(), DEFAULTS.replace(r#"mode = "confirm""#, r#"mode = "suggest""#));
    }

    #[test]
    fn version_1_opens_however_it_was_saved() {
        let utf16: Vec<u8> = format!("\u{feff}{STORED}").encode_utf16().flat_map(u16::to_le_bytes).collect();
        let respelled = STORED.replace("\"trusted\"", "' Trusted flow'");
        let windows = format!("\u{feff}{}", STORED.replace('\n', "\r\n"));
        for bytes in [STORED.as_bytes(), &utf16, respelled.as_bytes(), windows.as_bytes()] {
            let (_home, file) = file_holding(bytes);
            file.save(Change::Model("chatgpt")).unwrap();
            let settings = file.load().unwrap();
            assert_eq!((&*settings.model, settings.mode, settings.max_steps.get()), ("chatgpt", Mode::Trusted, 25));
        }
    }

    #[test]
    fn a_change_keeps_the_users_comments() {
        let (_home, file) = file_holding(STORED);
        file.save(Change::Mode(Mode::Confirm)).unwrap();
        assert_eq!(file.read().unwrap(), STORED.replace("\"trusted\"", "\"confirm\""));
    }

    #[test]
    fn a_connection_is_saved_beside_those_written_by_hand() {
        let connection =
            Connection { address: "https://llm.example/v1".into(), model: "a\"b".into(), key_in_keyring: true };
        for text in [DEFAULTS, "connections = { ollama = { model = 'x' } }", "[connections.ollama]\nmodel = 'x'"] {
            let (_home, file) = file_holding(text);
            let mut expected = file.load().unwrap().connections;
            expected.insert("compatible".into(), connection.clone());
            file.save(Change::Connection("compatible", &connection)).unwrap();
            file.save(Change::Model("compatible")).unwrap();
            assert_eq!(file.load().unwrap().connections, expected);
        }
    }

    #[test]
    fn a_mistake_is_named_and_never_overwritten() {
        let huge = "#".repeat(MAX_BYTES as usize);
        for (text, complaint) in [
            ("version = 1\nmode = \"bold\"\n", "line 2: the mode must be"),
            ("\n\nmodle = \"gemini\"\n", "line 3: unknown field `modle`"),
            ("mode = trusted\n", "line 1: "),
            ("version = 1\nmax_steps = 0\n", "line 2: "),
            ("version = 2\ncolour = \"red\"\n", "newer PRIVIS"),
            (&huge, "larger than 1 MiB"),
        ] {
            let (_home, file) = file_holding(text);
            let error = file.load().unwrap_err().to_string();
            assert!(error.contains(complaint), "{error}");
            assert_eq!(file.save(Change::Mode(Mode::Suggest)).unwrap_err().to_string(), error);
            assert_eq!(fs::read_to_string(file.path()).unwrap(), text);
        }
    }

    #[test]
    fn two_copies_keep_each_others_changes() {
        for _ in 0..10 {
            let (_home, file) = file_holding(STORED);
            std::thread::scope(|both| {
                both.spawn(|| file.save(Change::Model("offline")).unwrap());
                both.spawn(|| file.save(Change::Mode(Mode::Suggest)).unwrap());
            });
            let settings = file.load().unwrap();
            assert_eq!((&*settings.model, settings.mode), ("offline", Mode::Suggest));
        }
    }
}
