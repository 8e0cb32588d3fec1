//! The key by which results are remembered: the pixels that they came from.

use image::RgbImage;
use xxhash_rust::xxh3::Xxh3;

use super::rotated_rect::{rows_of, within};
use crate::page::Rect;

pub type PixelCache<T> = crate::detect::cache::ContentCache<PixelHash, T>;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct PixelHash(u128);

impl PixelHash {
    /// Of the pixels in `rect`, wherever it lies, and of whatever else the result depends on.
    pub fn of(picture: &RgbImage, rect: Rect, settings: impl IntoIterator<Item = f32>) -> Self {
        let rect = within(picture, rect).unwrap_or_default();
        let mut hash = Xxh3::new();
        rows_of(picture, rect).for_each(|row| hash.update(row));
        // To a sixteenth, because the same sum rounds differently at another place on the page.
        let numbers = settings.into_iter().chain([rect.width]).flat_map(|n| ((n * 16.0).round() as i32).to_le_bytes());
        hash.update(&numbers.collect::<Vec<_>>());
        Self(hash.digest128())
    }
}
