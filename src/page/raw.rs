//! Text and pixels that have not been sanitized.

use std::fmt;

use image::RgbImage;
use serde::Deserialize;
use zeroize::Zeroize;

/// Unsanitized text. It has no `Serialize` and no `Display`, so each use is a visible `expose()`.
#[derive(Clone, Default, PartialEq, Eq, Hash, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(transparent)]
pub struct Raw(String);

impl Raw {
    pub fn expose(&self) -> &str {
        &self.0
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

impl<T: Into<String>> From<T> for Raw {
    fn from(text: T) -> Self {
        Self(text.into())
    }
}

impl fmt::Debug for Raw {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "Raw({} bytes)", self.0.len())
    }
}

impl Drop for Raw {
    fn drop(&mut self) {
        self.0.zeroize();
    }
}

/// The viewport's unredacted pixels.
#[derive(Clone)]
pub struct Snapshot {
    pub pixels: RgbImage,
    /// Pixels for each CSS pixel.
    pub scale: f32,
}

impl fmt::Debug for Snapshot {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "Snapshot({}x{})", self.pixels.width(), self.pixels.height())
    }
}
