//! Why a page may not have been checked as well as it should be.

use crate::language::tr;
use crate::page::AlignmentError;

/// The gate asks once for each variant in a task, whatever its details.
#[derive(Clone, Debug, thiserror::Error)]
pub enum Warning {
    #[error("{}", tr!("warning-tagger-missing", cause = _0))]
    TaggerMissing(String),
    #[error("{}", tr!("warning-vision-missing", loss, cause))]
    VisionMissing { loss: VisionLoss, cause: String },
    #[error("{}", tr!("warning-model-failed", cause = _0))]
    ModelFailed(String),
    #[error("{}", tr!("warning-marks-lost"))]
    MarksLost,
    #[error(transparent)]
    MasksMisaligned(AlignmentError),
    /// With the profile's own error.
    #[error("{0}")]
    ProfileUnread(String),
    #[error("{}", tr!("settings-unread"))]
    SettingsUnread,
    #[error("{}", tr!("warning-doubtful"))]
    DoubtfulFinding,
}

/// What is done in the place of a missing model.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum VisionLoss {
    #[error("{}", tr!("loss-faces"))]
    Faces,
    #[error("{}", tr!("loss-text-detection"))]
    TextDetection,
    #[error("{}", tr!("loss-text-recognition"))]
    TextRecognition,
}
