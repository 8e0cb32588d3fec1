//! The settings: one commented TOML file, which the user may edit too.

use std::collections::BTreeMap;
use std::num::NonZeroU32;
use std::path::{Path, PathBuf};

use anyhow::{anyhow, ensure};
use clap::ValueEnum;
use serde::de::{Error, IgnoredAny, IntoDeserializer};
use serde::{Deserialize, Deserializer, Serialize};
use strum::IntoEnumIterator;
use toml_edit::ser::ValueSerializer;
use toml_edit::{DocumentMut, Item, Table, Value};

use super::ProfileFile;
use super::atomic_files::{self, unwritable};
use crate::guard::Mode;
use crate::language::Language;
use crate::protocol::Level;
use crate::sanitize::UserRules;
use crate::store::error::{SettingMistake, StoreError};
use crate::web_address::web_address;

const VERSION: u32 = 1;
const AUTOMATIC: &str = "automatic";
const SYSTEM: &str = "system";
const DEFAULTS: &str = include_str!("../../../assets/settings.toml");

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
    /// Without one, the desktop's.
    #[serde(deserialize_with = "language_as_typed")]
    pub language: Option<Language>,
    #[serde(deserialize_with = "word_as_typed")]
    pub theme: Theme,
    #[serde(deserialize_with = "word_as_typed")]
    pub engine: EngineChoice,
    /// The program for `EngineChoice::Chromium`. Empty: the first that is found.
    pub browser: String,
    /// An address in which `%s` stands for the words.
    #[serde(deserialize_with = "search_address")]
    pub search: String,
    /// Hosts that the agent may not look at.
    #[serde(deserialize_with = "sites_as_typed")]
    pub closed_sites: Vec<String>,
    /// The least level of any page. At `Public`, the device decides.
    #[serde(deserialize_with = "level_as_typed")]
    pub privacy: Level,
    #[serde(deserialize_with = "sites_as_typed")]
    public_sites: Vec<String>,
    #[serde(deserialize_with = "sites_as_typed")]
    personal_sites: Vec<String>,
    #[serde(deserialize_with = "sites_as_typed")]
    strict_sites: Vec<String>,
    pub remember_history: bool,
    pub restore_tabs: bool,
    pub offer_passwords: bool,
    pub block_trackers: bool,
    pub show_panel: bool,
    /// In CSS pixels. At 0 it follows the window's width.
    pub panel_width: u32,
    /// By the services' ids.
    pub connections: BTreeMap<String, ConnectionSetting>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum Theme {
    #[default]
    System,
    Light,
    Dark,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, ValueEnum)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
pub enum EngineChoice {
    /// The engine in PRIVIS's own window: “webkit” on Linux, and “webview2” on Windows
    #[default]
    #[serde(alias = "webkit", alias = "webview2")]
    #[value(aliases = ["webkit", "webview2"])]
    BuiltIn,
    /// An installed Chromium, Chrome or Edge
    Chromium,
}

/// A setting that is on or off.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize, strum::Display, strum::EnumIter)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Switch {
    RememberHistory,
    RestoreTabs,
    OfferPasswords,
    BlockTrackers,
    ShowPanel,
}

/// An empty text stands for the default.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct ConnectionSetting {
    pub address: String,
    pub model: String,
    /// So that the keyring is opened only when a key is needed.
    pub key_in_keyring: bool,
    /// Where there is no keyring, the key is kept under the profile's passphrase.
    pub key_in_profile: bool,
    pub workspace: String,
}

impl Default for Settings {
    fn default() -> Self {
        let max_steps = const { NonZeroU32::new(40).unwrap() };
        Self {
            _version: IgnoredAny,
            model: String::new(),
            mode: Mode::default(),
            max_steps,
            language: None,
            theme: Theme::default(),
            engine: EngineChoice::default(),
            browser: String::new(),
            search: "https://duckduckgo.com/?q=%s".into(),
            closed_sites: Vec::new(),
            privacy: Level::Public,
            public_sites: Vec::new(),
            personal_sites: Vec::new(),
            strict_sites: Vec::new(),
            remember_history: true,
            restore_tabs: true,
            offer_passwords: true,
            block_trackers: true,
            show_panel: true,
            panel_width: 0,
            connections: BTreeMap::new(),
        }
    }
}

impl Settings {
    /// For when the file cannot be read, and may have chosen to send and to keep nothing.
    pub fn cautious(model: &str) -> Self {
        Self { model: model.into(), remember_history: false, ..Self::default() }
    }

    pub fn switch(&mut self, switch: Switch) -> &mut bool {
        match switch {
            Switch::RememberHistory => &mut self.remember_history,
            Switch::RestoreTabs => &mut self.restore_tabs,
            Switch::OfferPasswords => &mut self.offer_passwords,
            Switch::BlockTrackers => &mut self.block_trackers,
            Switch::ShowPanel => &mut self.show_panel,
        }
    }

    /// Empty, or an address with `%s` in it.
    pub fn search_as_typed(typed: &str) -> anyhow::Result<String> {
        let typed = typed.trim();
        let fits = typed.is_empty() || (typed.contains("%s") && web_address(&typed.replace("%s", "words")).is_some());
        ensure!(fits, SettingMistake::Search);
        Ok(typed.into())
    }

    /// Adds the closed sites and the levels to the profile's rules. `least` is a level that the caller demands.
    pub fn user_rules(&self, least: Level, others: UserRules) -> UserRules {
        let lists = [&self.public_sites, &self.personal_sites, &self.strict_sites].into_iter().zip(Level::iter());
        let site_levels = lists.flat_map(|(sites, level)| sites.iter().map(move |site| (site.clone(), level)));
        UserRules {
            closed_sites: self.closed_sites.clone(),
            least_level: self.privacy.max(least),
            site_levels: site_levels.collect(),
            ..others
        }
    }

    /// Without a level, the site goes back to automatic.
    pub fn set_site_level(&mut self, site: &str, chosen: Option<Level>) {
        for (level, sites) in self.site_lists() {
            sites.retain(|other| other != site);
            sites.extend((chosen == Some(level)).then(|| site.into()));
        }
    }

    fn site_lists(&mut self) -> impl Iterator<Item = (Level, &mut Vec<String>)> {
        Level::iter().zip([&mut self.public_sites, &mut self.personal_sites, &mut self.strict_sites])
    }
}

/// Takes the menu's spelling too: "Trusted flow".
fn mode_as_typed<'de, D: Deserializer<'de>>(input: D) -> Result<Mode, D::Error> {
    let typed = String::deserialize(input)?.trim().to_lowercase();
    Mode::from_str(typed.trim_end_matches(" flow"), false).map_err(|_| D::Error::custom(SettingMistake::Mode))
}

fn level_as_typed<'de, D: Deserializer<'de>>(input: D) -> Result<Level, D::Error> {
    let typed = String::deserialize(input)?.trim().to_lowercase();
    let level = if typed == AUTOMATIC { Ok(Level::Public) } else { typed.parse() };
    level.map_err(|_| D::Error::custom(SettingMistake::Privacy))
}

fn language_as_typed<'de, D: Deserializer<'de>>(input: D) -> Result<Option<Language>, D::Error> {
    let typed = String::deserialize(input)?.trim().to_lowercase();
    let known = || Language::all().map(|language| format!("{:?}", language.id())).collect::<Vec<_>>().join(", ");
    match Language::named(&typed) {
        None if typed != SYSTEM => Err(D::Error::custom(SettingMistake::Language { known: known() })),
        language => Ok(language),
    }
}

fn word_as_typed<'de, D: Deserializer<'de>, T: Deserialize<'de>>(input: D) -> Result<T, D::Error> {
    T::deserialize(String::deserialize(input)?.trim().to_lowercase().into_deserializer())
}

fn search_address<'de, D: Deserializer<'de>>(input: D) -> Result<String, D::Error> {
    Settings::search_as_typed(&String::deserialize(input)?).map_err(D::Error::custom)
}

fn sites_as_typed<'de, D: Deserializer<'de>>(input: D) -> Result<Vec<String>, D::Error> {
    let site = |typed: String| {
        site_as_typed(&typed).ok_or_else(|| D::Error::custom(SettingMistake::Site(format!("{typed:?}"))))
    };
    Vec::deserialize(input)?.into_iter().map(site).collect()
}

/// The host in `Bank.example`, `*.bank.example` or a pasted address.
pub fn site_as_typed(typed: &str) -> Option<String> {
    let typed = typed.trim().trim_start_matches(['*', '.']);
    let url = web_address(typed).or_else(|| web_address(&format!("https://{typed}")))?;
    Some(url.host_str()?.trim_end_matches('.').trim_start_matches("www.").into())
}

/// One setting's new value.
pub enum SettingChange<'a> {
    Model(&'a str),
    Mode(Mode),
    Language(Option<Language>),
    Theme(Theme),
    Engine(EngineChoice),
    Switch(Switch, bool),
    PanelWidth(u32),
    Search(&'a str),
    CloseSite(&'a str),
    OpenSite(&'a str),
    LeastLevel(Level),
    SiteLevel(&'a str, Option<Level>),
    Connection(&'a str, &'a ConnectionSetting),
}

#[derive(Clone)]
pub struct SettingsFile {
    folder: PathBuf,
    /// It holds the keys where there is no keyring.
    pub profile: ProfileFile,
}

impl SettingsFile {
    pub fn in_folder(folder: &Path) -> Self {
        Self { folder: folder.into(), profile: ProfileFile::in_folder(folder) }
    }

    /// The defaults where there is no file.
    pub fn load(&self) -> anyhow::Result<Settings> {
        self.parse(&self.read()?)
    }

    /// Changes one value and keeps the rest, comments included. A file with a mistake in it is left as it is.
    pub fn save(&self, change: SettingChange) -> anyhow::Result<()> {
        let path = self.path();
        let _lock = atomic_files::lock(&path).map_err(unwritable(&path))?;
        let text = self.read()?;
        let mut settings = self.parse(&text)?;

        let mut document: DocumentMut = text.parse()?;
        document.entry("version").or_insert(toml_edit::value(i64::from(VERSION)));
        let root = document.as_item_mut();
        match change {
            SettingChange::Model(model) => set(root, "model", model.into()),
            SettingChange::Mode(mode) => set(root, "mode", mode.serialize(ValueSerializer::new())?),
            SettingChange::Language(language) => set(root, "language", language.map_or(SYSTEM, Language::id).into()),
            SettingChange::Theme(theme) => set(root, "theme", theme.serialize(ValueSerializer::new())?),
            SettingChange::Engine(engine) => set(root, "engine", engine.serialize(ValueSerializer::new())?),
            SettingChange::Switch(switch, is_on) => set(root, &switch.to_string(), is_on.into()),
            SettingChange::PanelWidth(width) => set(root, "panel_width", i64::from(width).into()),
            SettingChange::Search(address) => set(root, "search", address.into()),
            SettingChange::CloseSite(site) | SettingChange::OpenSite(site) => {
                let mut closed = settings.closed_sites;
                closed.retain(|other| other != site);
                closed.extend(matches!(change, SettingChange::CloseSite(_)).then(|| site.into()));
                set(root, "closed_sites", closed.into_iter().collect());
            }
            SettingChange::LeastLevel(Level::Public) => set(root, "privacy", AUTOMATIC.into()),
            SettingChange::LeastLevel(level) => set(root, "privacy", level.to_string().into()),
            SettingChange::SiteLevel(site, chosen) => {
                settings.set_site_level(site, chosen);
                for (level, sites) in settings.site_lists() {
                    set(root, &format!("{level}_sites"), sites.drain(..).collect());
                }
            }
            SettingChange::Connection(id, connection) => {
                let table = table_in(table_in(root, "connections"), id);
                set(table, "address", connection.address.as_str().into());
                set(table, "model", connection.model.as_str().into());
                set(table, "key_in_keyring", connection.key_in_keyring.into());
                if connection.key_in_profile || table.get("key_in_profile").is_some() {
                    set(table, "key_in_profile", connection.key_in_profile.into());
                }
                if !connection.workspace.is_empty() || table.get("workspace").is_some() {
                    set(table, "workspace", connection.workspace.as_str().into());
                }
            }
        }
        atomic_files::write_atomically(&path, document.to_string().as_bytes()).map_err(unwritable(&path))
    }

    pub fn path(&self) -> PathBuf {
        self.folder.join("settings.toml")
    }

    fn read(&self) -> anyhow::Result<String> {
        Ok(atomic_files::read_text(&self.path(), 1)?.unwrap_or_else(|| DEFAULTS.into()))
    }

    fn parse(&self, text: &str) -> anyhow::Result<Settings> {
        #[derive(Deserialize)]
        struct Versioned {
            version: Option<u32>,
        }
        let path = self.path();
        let explain = |error: toml_edit::de::Error| {
            let line = atomic_files::line_at(text.as_bytes(), error.span().map_or(0, |span| span.start));
            anyhow!(StoreError::BadSetting { path: path.clone(), line, mistake: error.message().trim().into() })
        };
        let version = toml_edit::de::from_str::<Versioned>(text).map_err(explain)?.version.unwrap_or(VERSION);
        ensure!(version <= VERSION, StoreError::NewerSettings { path: path.clone() });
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
mod tests;
