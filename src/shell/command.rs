//! What the user can ask of the window. The interface, the menu and its shortcuts share this vocabulary.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::approvals::UserAnswer;
use crate::engine::{EditCommand, Margins};
use crate::guard::Mode;
use crate::page::{Raw, Rect};
use crate::protocol::Level;
use crate::routine::Routine;
use crate::store::{EngineChoice, Person, ProfileFields, ProviderForm, Switch, Theme};

#[derive(Clone, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "type", rename_all = "camelCase", rename_all_fields = "camelCase")]
#[rustfmt::skip]
pub enum Command {
    /// The interface has loaded, and listens.
    Ready,
    /// Where the interface leaves room for the page.
    PlacePage(Margins),
    /// The interface draws something over this part of the page, from its left, top, width and height.
    FloatOverPage { area: Option<[f64; 4]> },
    /// The interface wants the page's place for itself, or gives it back.
    CoverPage { covered: bool },
    ShowSheet { sheet: Sheet },
    Focus { on: Focus },
    FocusPage,
    Edit { command: EditCommand },
    NewWindow,
    CloseWindow,
    ToggleFullScreen,
    TogglePanel,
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
    MoveTab { id: u32, place: usize },
    /// Without an id, the one in front.
    CloseTab { id: Option<u32> },
    NewPrivateWindow,
    /// Without words, the last ones.
    Find { words: Option<Raw>, backwards: bool },
    Zoom { steps: isize },
    Print,
    SavePage,
    OpenInOtherBrowser,
    BecomeDefaultBrowser,
    AnswerPermission { id: u32, allowed: bool },
    CancelDownload { id: u32 },
    ShowDownloadsFolder,
    ToggleBookmark,
    RemoveBookmark { url: String },
    Suggest { typed: String },
    SearchHistory { words: String },
    ForgetVisit { url: String },
    ClearHistory,
    ClearBrowsingData,
    /// On the site in front.
    BlockTrackersHere { blocks: bool },
    UpdateTrackers,

    /// Without a name, that of the page's only account.
    FillPassword { username: Option<String> },
    /// The one that is on offer, under this name.
    SavePassword { username: String },
    DeclinePassword { for_good: bool },
    ShowPassword { origin: String, username: String },
    RemovePassword { origin: String, username: String },
    OfferPasswordsAgain { origin: String },
    ImportPasswords,

    /// While the agent works, it is a correction.
    RunGoal { goal: Raw },
    ChooseAttachments,
    /// Takes a file off the next goal.
    Detach { index: usize },
    Resume,
    Stop,
    Pause,
    TakeOver,
    NewTask,
    Answer { question: u64, answer: UserAnswer },
    ShowReceipt { id: u32 },
    /// Without an id, the last one.
    SaveReceipt { id: Option<u32> },

    /// Begins to record what the user does by hand, or ends that.
    ToggleRecording,
    /// Opens the editor on this routine, or without one on what the task has done.
    DraftRoutine { routine: Option<Routine> },
    SaveRoutine { routine: Routine },
    DeleteRoutine { name: String },
    ExportRoutine { name: String },
    ImportRoutine,
    RunRoutine { name: String, rows: RowChoice, afresh: bool },
    /// Those of the last run.
    ExportResults { as_csv: bool },
    KeepGoals { kept: bool },
    ForgetGoals,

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

    DescribePerson { person: Person, details: ProfileFields },
    AddDocument { person: Person, label: String },
    RemoveDocument { person: Person, label: String },
    Unlock { passphrase: Raw },
    ExportProfile { passphrase: Raw },
    ImportProfile { passphrase: Raw },
    EraseProfile,
    SearchAudit { words: String },
    ExportAudit { as_csv: bool },
    ClearAudit,

    SetModel { id: String },
    SetMode { mode: Mode },
    /// Without one, the desktop's.
    SetLanguage { id: Option<String> },
    SetSwitch { switch: Switch, is_on: bool },
    SetPanelWidth { width: u32 },
    SetSearch { address: String },
    SetEngine { engine: EngineChoice },
    SetTheme { theme: Theme },
    RefreshChoices,
    /// Saves one service's settings, and tries them.
    Connect { id: String, entered: ProviderForm },
    FetchModels,
}

#[derive(Clone, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum RowChoice {
    Once,
    /// The user is yet to choose it.
    File,
    People(Vec<String>),
    #[serde(skip)]
    Chosen(PathBuf),
}

/// A page of the interface's own, shown in the place of the web page.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
pub enum Sheet {
    Providers,
    Profile,
    Routines,
    Goals,
    Marks,
    Levels,
    Audit,
    Bookmarks,
    ClearData,
    History,
    Downloads,
    Passwords,
    Settings,
    Help,
    About,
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

/// What a command takes from an agent at work.
#[derive(Clone, Copy, PartialEq)]
pub enum Claim {
    Nothing,
    /// The user looks at another tab.
    TheScreen,
    /// This tab, or without an id the one in front.
    Tab(Option<u32>),
    Everything,
}

impl Command {
    pub fn claim(&self) -> Claim {
        match self {
            Self::NewTab | Self::ReopenTab | Self::SwitchTab { .. } | Self::CycleTabs { .. } => Claim::TheScreen,
            Self::CloseTab { id } => Claim::Tab(*id),
            Self::Open { .. }
            | Self::Back
            | Self::Forward
            | Self::Reload
            | Self::Zoom { .. }
            | Self::Print
            | Self::BlockTrackersHere { .. } => Claim::Tab(None),
            Self::Focus { on: Focus::Address | Focus::Find } => Claim::Tab(None),
            Self::ChooseFileToOpen | Self::OpenDownload { .. } | Self::ShowSheet { .. } => Claim::Everything,
            // A request that is being made under the old rules must not go out.
            Self::MarkWord { .. } | Self::ToggleThisSite => Claim::Everything,
            Self::SetLevelHere { .. } | Self::SetLevelEverywhere { .. } => Claim::Everything,
            _ => Claim::Nothing,
        }
    }
}
