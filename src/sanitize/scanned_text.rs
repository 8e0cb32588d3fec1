//! A text, with what the detectors found in it.

use super::echo::TextSpot;
use crate::detect::Span;
use crate::page::Origin;

#[derive(Clone, Copy)]
pub(super) struct ScannedText<'a> {
    pub text: &'a str,
    pub spans: &'a [Span],
    pub origin: &'a Origin,
    /// The harmless label that it stands by.
    pub caption: &'a str,
    /// Absent for the user's own text, which is never an echo.
    pub spot: Option<TextSpot>,
}
