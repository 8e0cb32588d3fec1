//! What the interface is told. It holds real values, and goes to the app's own view and nowhere else.

use std::collections::BTreeMap;

use serde::Serialize;

use super::command::{Focus, Sheet};
use super::result_view::{ResultView, TableView};
use super::task_runner::{UserStop, Work};
use super::{approvals, model_loader, privacy_level, profile_worker, provider_settings};
use crate::agent::{self, RowStatus, Stage, Status, VerdictKind};
use crate::engine::{Download, PermissionKind};
use crate::guard::Mode;
use crate::page::{BrowserError, DocumentLock};
use crate::protocol::{Category, KeepRule, Level, PlanRequest, Privacy, Rule, Usage};
use crate::routine::{Routine, Step, Variable};
use crate::store::{AuditEntry, Bookmark, EarlierGoals, EngineChoice, Switch, Theme, Visit};
use crate::webview::{MissingFeature, Security, TabState};

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "type", rename_all = "camelCase", rename_all_fields = "camelCase")]
#[rustfmt::skip]
pub enum Update<'a> {
    Page {
        address: &'a str,
        /// From 0 to 1, while it loads.
        progress: Option<f64>,
        security: Security,
        zoom: f64,
        can_go_back: bool,
        can_go_forward: bool,
        bookmarked: bool,
        /// To the agent.
        closed: bool,
        failure: Option<LoadFailure>,
        lock: Option<DocumentLock>,
        /// The hosts of those that were blocked. Nothing where blocking does not apply.
        trackers: Option<&'a [String]>,
        /// The user lets them through on this site.
        unblocked: bool,
        lacks: Option<MissingFeature>,
        /// The user names that have a password saved for its origin.
        accounts: Vec<&'a str>,
        is_demo: bool,
    },
    Suggestions { typed: &'a str, pages: &'a [Visit] },
    History { words: &'a str, pages: &'a [Visit], more: bool },
    Downloads { downloads: &'a [Download] },
    /// Each account is an origin and a user name.
    Passwords { accounts: Vec<(&'a str, &'a str)>, never: &'a [String] },
    Password { origin: &'a str, username: &'a str, password: &'a str },
    PasswordOffer { origin: &'a str, username: &'a str, is_known: bool },
    PasswordOfferClosed,
    /// The user is to say which of the page's accounts is meant.
    ChooseAccount,
    /// For the goal box.
    Quote { words: &'a str },
    Tabs { tabs: &'a [TabState] },
    Found { count: u32 },
    Pointed { link: &'a str },
    Download(&'a Download),
    Permission { id: u32, origin: &'a str, kind: PermissionKind, asker: Option<&'a str> },
    PermissionClosed,
    Bookmarks { bookmarks: &'a [Bookmark] },
    Demo { titles: Vec<&'a str>, current: usize, goal: &'a str },

    Preferences {
        planner: &'a str,
        local: bool,
        /// The offline planner is chosen.
        has_no_model: bool,
        /// The id of a model that runs on this computer.
        local_model: Option<&'a str>,
        mode: Mode,
        theme: Theme,
        /// The one that is saved, which may not be the one that runs.
        engine: EngineChoice,
        /// The pages are in the engine's own window.
        is_beside: bool,
        private: bool,
        search: &'a str,
        /// Those that are on.
        switches: Vec<Switch>,
        panel_width: u32,
        /// Without one, the desktop's.
        language: Option<&'static str>,
        /// The id of each, and its own name for itself.
        languages: Vec<(&'static str, String)>,
        awaits_passphrase: bool,
    },
    /// For the pages about the program. Each shortcut is a name and its keys.
    Program { version: &'static str, engine: String, is_default_browser: bool, shortcuts: Vec<(String, String)> },
    Models(&'a model_loader::LoaderState),
    Notice(&'a Notice),
    Focus { on: Focus },
    Sheet { sheet: Sheet },
    Uncover,
    Providers { connections: Vec<provider_settings::ProviderListing> },
    Connection(&'a provider_settings::ConnectionTest),
    Profile {
        #[serde(flatten)]
        listing: profile_worker::ProfileListing<'a>,
        closed_sites: &'a [String],
    },
    /// Without `privacy`, the device has yet to decide.
    Level { privacy: Option<Privacy>, choices: privacy_level::LevelChoices, sites: &'a [(String, Level)] },
    Routines { routines: Vec<RoutineView<'a>>, problem: Option<String> },
    /// For the editor.
    Draft(RoutineView<'a>),
    Goals(&'a EarlierGoals),
    ProfileOpEnded(profile_worker::ProfileOpResult<'a>),
    Audit { words: &'a str, entries: &'a [AuditEntry], more: bool },

    PreviewOpened,
    Preview(PreviewUpdate<'a>),
    NoPreview { reason: &'a str },

    /// The files that the next goal will have.
    Attachments { names: Vec<String> },
    /// Without a goal, the work goes on.
    Started { goal: Option<&'a str>, attached: Vec<String>, work: Work },
    Began { n: u32, stage: Stage },
    Ended { stage: Stage, millis: u64 },
    Gated {
        verdict: VerdictKind,
        reason: &'a str,
        picture: Option<&'a str>,
        redactions: &'a BTreeMap<Category, u32>,
        /// A blocked request has none.
        privacy: Option<Privacy>,
    },
    Sent { receipt: u32, destination: &'a str, bytes: usize, stays_here: bool },
    Receipt {
        id: u32,
        destination: &'a str,
        model: &'a str,
        body: &'a str,
        bytes: usize,
        picture: Option<&'a str>,
        redactions: &'a BTreeMap<Category, u32>,
        privacy: Privacy,
    },
    Step { summary: &'a str, rationale: Option<&'a str>, problem: Option<&'a str>, timings: &'a BTreeMap<Stage, u64> },
    Computed(ResultView<'a>),
    /// Without a path, the one note says why.
    Saved { path: Option<String>, notes: Vec<&'a str> },
    Used(Usage),
    Row { number: usize, count: usize, values: &'a str, status: RowStatus },
    Results(TableView<'a>),
    Recorded { step: &'a str },
    Question { id: u64, question: &'a approvals::Question },
    QuestionClosed,
    /// Without a text, there is nothing to tell: an outside agent has had its page.
    Finished { status: Status, interruption: Option<UserStop>, text: Option<&'a str>, resumable: bool, can_save: bool },
    Cleared,

    /// The language has changed.
    Reload,
    /// The task has been told again, after that.
    Replayed,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct RoutineView<'a> {
    routine: &'a Routine,
    /// In words, one for each of its steps and of its variables.
    steps: Vec<String>,
    sources: Vec<String>,
}

impl<'a> RoutineView<'a> {
    pub fn of(routine: &'a Routine) -> Self {
        let sources = routine.variables.iter().map(Variable::source_in_words).collect();
        Self { routine, steps: routine.steps.iter().map(Step::in_words).collect(), sources }
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct LoadFailure {
    kind: FailureKind,
    cause: String,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
enum FailureKind {
    Certificate,
    Network,
    Crash,
}

impl From<&BrowserError> for LoadFailure {
    fn from(error: &BrowserError) -> Self {
        match error {
            BrowserError::Untrusted(cause) => Self { kind: FailureKind::Certificate, cause: cause.to_string() },
            BrowserError::Unreachable(cause) => Self { kind: FailureKind::Network, cause: cause.to_string() },
            BrowserError::BrowserEnded => Self { kind: FailureKind::Network, cause: error.to_string() },
            _ => Self { kind: FailureKind::Crash, cause: String::new() },
        }
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct PreviewUpdate<'a> {
    number: u64,
    request: &'a PlanRequest,
    masks: Vec<PreviewMask<'a>>,
    /// By the elements' ids.
    kept: BTreeMap<&'a str, KeepRule>,
    pictures: &'a [[i32; 4]],
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
struct PreviewMask<'a> {
    element: Option<&'a str>,
    bbox: [i32; 4],
    category: Category,
    rule: Rule,
    can_unhide: bool,
    can_remember: bool,
}

impl<'a> PreviewUpdate<'a> {
    pub fn of(preview: &'a agent::Preview, number: u64) -> Self {
        let masks = preview.masks.iter().map(|masked| PreviewMask {
            element: masked.detection.element_id.as_deref(),
            bbox: masked.detection.bbox,
            category: masked.detection.category,
            rule: masked.detection.rule,
            can_unhide: masked.guess.is_some(),
            can_remember: preview.false_alarm(masked).is_some(),
        });
        let kept = preview.kept.iter().map(|kept| (kept.element_id.as_str(), kept.rule)).collect();
        Self { number, request: &preview.request, masks: masks.collect(), kept, pictures: &preview.pictures }
    }
}

/// A message at the top of the panel. It replaces the last one on its topic.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Notice {
    topic: Topic,
    /// `None` only takes the last one away.
    text: Option<String>,
    problem: bool,
    /// Where it can be put right.
    sheet: Option<Sheet>,
}

#[derive(Clone, Copy, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum Topic {
    Address,
    Audit,
    Bookmarks,
    Demo,
    File,
    History,
    Marks,
    Model,
    Passwords,
    Profile,
    Routines,
    Sandbox,
    Engine,
    Settings,
    Sites,
    Tabs,
    Trackers,
}

impl Notice {
    pub fn info(topic: Topic, text: String) -> Self {
        Self { topic, text: Some(text), problem: false, sheet: None }
    }

    pub fn problem(topic: Topic, text: String) -> Self {
        Self { problem: true, ..Self::info(topic, text) }
    }

    /// The error, or else the good news.
    pub fn of_either<T>(topic: Topic, result: &anyhow::Result<T>, news: String) -> Self {
        if result.is_ok() { Self::info(topic, news) } else { Self::of(topic, result) }
    }

    pub fn about_sheet(topic: Topic, problem: Option<String>, sheet: Sheet) -> Self {
        Self { topic, text: problem, problem: true, sheet: Some(sheet) }
    }

    /// Shows the error, if there is one.
    pub fn of<T>(topic: Topic, result: &anyhow::Result<T>) -> Self {
        Self { topic, text: result.as_ref().err().map(|error| format!("{error:#}")), problem: true, sheet: None }
    }
}

#[cfg(test)]
mod tests {
    use strum::IntoEnumIterator;

    use super::*;
    use crate::language::{Language, MessagePart};
    use crate::protocol::Reason;
    use crate::shell::command::Command;

    #[test]
    fn the_interfaces_types_are_up_to_date() {
        let mut types = crate::typescript::Declarations::default();
        types.add::<Update>();
        types.add::<Command>();
        types.add::<MessagePart>();
        types.add_union("MessageId", Language::ENGLISH.patterns().into_keys());
        types.compare_with("assets/ui/messages.d.ts");
    }

    #[test]
    fn every_decision_has_its_words() {
        fn ids<T: IntoEnumIterator + std::fmt::Display>(prefix: &str) -> Vec<String> {
            T::iter().map(|variant| format!("{prefix}-{variant}")).collect()
        }
        let of_levels = ["level", "here", "hides", "tells"].map(ids::<Level>).concat();
        let others = [ids::<Category>("category"), ids::<Rule>("rule"), ids::<KeepRule>("keep")].concat();
        let (mut missing, messages) =
            ([of_levels, others, ids::<Reason>("reason")].concat(), Language::ENGLISH.patterns());
        missing.retain(|id| !messages.contains_key(id.as_str()));
        assert_eq!(missing, [""; 0]);
    }
}
