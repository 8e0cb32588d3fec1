//! What the user can ask of the window. The interface, the menu and its shortcuts share this vocabulary.

use serde::{Deserialize, Serialize};

use crate::engine::EditCommand;
use crate::guard::Mode;
use crate::language::Language;
use crate::page::{Raw, Rect};
use crate::protocol::Level;
use crate::store::{ProfileFields, ProviderForm, Relation, Theme};

#[derive(Clone, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "type", rename_all = "camelCase", rename_all_fields = "camelCase")]
#[rustfmt::skip]
pub enum Command {
    /// The interface has loaded, and listens.
    Ready,
    /// Where the interface leaves room for the page, in its CSS pixels.
    PlacePage { top: f64, right: f64, window_width: f64 },
    /// The interface wants the page's place for itself, or gives it back.
    CoverPage { covered: bool },
    ShowSheet { sheet: Sheet },
    Focus { on: Focus },
    FocusPage,
    Edit { command: EditCommand },
    Quit,

    /// An address, or words to search for.
    Open { address: String },
    OpenDemo { site: usize },
    ChooseFileToOpen,
    /// One in the Downloads folder.
    OpenDownload { name: String },
    UnlockDocument { password: Raw },
    Back,
    Forward,
    Reload,
    StopLoading,
    NewTab,
    ReopenTab,
    SwitchTab { id: u32 },
    CycleTabs { by: isize },
    /// Without an id, the one in front.
    CloseTab { id: Option<u32> },
    NewPrivateWindow,
    /// Without words, the last ones.
    Find { words: Option<Raw>, backwards: bool },
    Zoom { steps: isize },
    Print,
    AnswerPermission { id: u32, allowed: bool },
    CancelDownload { id: u32 },
    ShowDownloads,
    ToggleBookmark,
    RemoveBookmark { url: String },
    ClearBrowsingData,

    RunGoal { goal: Raw },
    ChooseAttachments,
    /// Takes a file off the next goal.
    Detach { index: usize },
    Resume,
    Stop,
    Pause,
    TakeOver,
    NewTask,
    /// `value` is the private input, where that was asked for.
    Answer { question: u64, agreed: bool, value: Option<Raw> },
    ShowReceipt { id: u32 },
    /// Without an id, the last one.
    SaveReceipt { id: Option<u32> },

    /// Flips the page to what the model sees, or back.
    TogglePreview,
    MarkArea { area: Rect, scope: NewMarkScope },
    MarkWord { word: Raw, scope: NewMarkScope },
    Unmark { id: String },
    /// Calls a mask of the preview with this number a false alarm.
    Unhide { preview: u64, mask: usize },
    /// The same, for every task on its site.
    RememberAlarm { preview: u64, mask: usize },
    ForgetAlarm { id: String },
    /// For the site in front. Without a level, the device decides.
    SetLevelHere { level: Option<Level> },
    /// At `Public`, the device decides.
    SetLevelEverywhere { level: Level },
    ResetSiteLevel { site: String },
    ToggleThisSite,
    SetSiteClosed { site: String, closed: bool },

    DescribePerson { relation: Relation, details: ProfileFields },
    Unlock { passphrase: Raw },
    ExportProfile { passphrase: Raw },
    ImportProfile { passphrase: Raw },
    EraseProfile,
    SearchAudit { words: String },
    ExportAudit { as_csv: bool },
    ClearAudit,

    SetModel { id: String },
    SetMode { mode: Mode },
    /// Without one, the desktop's. Only the menu sends it.
    #[serde(skip)]
    SetLanguage { language: Option<Language> },
    SetTheme { theme: Theme },
    RefreshChoices,
    /// Saves one service's settings, and tries them.
    Connect { id: String, entered: ProviderForm },
    FetchModels,
}

/// A page of the interface's own, shown in the place of the web page.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
pub enum Sheet {
    Providers,
    Profile,
    Marks,
    Levels,
    Audit,
    Bookmarks,
    ClearData,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum Focus {
    Address,
    Find,
    Agent,
}

/// Where a new mark is to hold.
#[derive(Clone, Copy, PartialEq, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum NewMarkScope {
    Page,
    Site,
    Everywhere,
}

impl Command {
    /// The agent works whatever is in front and takes the keyboard there, so it must stand back for these.
    pub fn takes_the_page(&self) -> bool {
        matches!(
            self,
            Self::Open { .. }
                | Self::ChooseFileToOpen
                | Self::OpenDownload { .. }
                | Self::Back
                | Self::Forward
                | Self::Reload
                | Self::NewTab
                | Self::ReopenTab
                | Self::SwitchTab { .. }
                | Self::CycleTabs { .. }
                | Self::CloseTab { .. }
                | Self::Zoom { .. }
                | Self::Print
                | Self::Focus { on: Focus::Address | Focus::Find }
                | Self::ShowSheet { .. }
                | Self::MarkWord { .. }
                | Self::ToggleThisSite
                // A request that is being made at the old level must not go out.
                | Self::SetLevelHere { .. }
                | Self::SetLevelEverywhere { .. }
        )
    }
}
