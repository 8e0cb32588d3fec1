//! What the user can ask of the window. The interface, the menu and its shortcuts share this vocabulary.

use serde::Deserialize;

use crate::guard::Mode;
use crate::page::Raw;
use crate::store::Entered;

/// `assets/ui/bridge.js` mirrors the ones that the interface sends.
#[derive(Clone, Deserialize)]
#[serde(tag = "type", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum Command {
    /// The interface has loaded, and listens.
    Ready,
    /// Where the interface leaves room for the page, in its CSS pixels.
    PlacePage {
        top: f64,
        right: f64,
        window_width: f64,
    },
    /// The interface wants the page's place for itself, or gives it back.
    CoverPage {
        covered: bool,
    },

    Open {
        address: String,
    },
    OpenDemo {
        site: usize,
    },
    Back,
    Forward,
    Reload,
    SwitchTab {
        id: u32,
    },
    CloseTab {
        id: u32,
    },
    FocusAddress,
    FocusAgent,
    FocusPage,

    Pursue {
        goal: Raw,
    },
    Resume,
    Stop,
    NewTask,
    /// `value` is the private input, where that was asked for.
    Answer {
        question: u64,
        agreed: bool,
        value: Option<Raw>,
    },

    SetModel {
        id: String,
    },
    SetMode {
        mode: Mode,
    },
    RefreshChoices,
    OpenSettings,
    /// Saves one service's settings, and tries them.
    Connect {
        id: String,
        entered: Entered,
    },
    FetchModels,
    SaveReceipt,
    Quit,
}
