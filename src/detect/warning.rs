//! Why a page may not have been checked as well as it should be.

/// The gate asks once for each in a task.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum WarningCause {
    TaggerMissing,
    VisionMissing,
    ModelFailed,
    MarksLost,
    MasksMisaligned,
    ProfileUnread,
    SettingsUnread,
    DoubtfulFinding,
}

#[derive(Clone, Debug)]
pub struct Warning {
    pub cause: WarningCause,
    /// A sentence for the user.
    pub text: String,
}

impl WarningCause {
    pub fn warning(self, text: impl Into<String>) -> Warning {
        Warning { cause: self, text: text.into() }
    }
}
