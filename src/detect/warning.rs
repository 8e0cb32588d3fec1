//! Why a page may not have been checked as well as it should be.

/// The gate asks once for each in a task.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Cause {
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
    pub cause: Cause,
    /// A sentence for the user.
    pub text: String,
}

impl Cause {
    pub fn warning(self, text: impl Into<String>) -> Warning {
        Warning { cause: self, text: text.into() }
    }
}
