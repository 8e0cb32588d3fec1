//! Remembers results by the pixels that they came from, so that a step pays only for what changed.

use std::num::NonZeroUsize;
use std::sync::{Mutex, PoisonError};

use image::RgbImage;
use lru::LruCache;
use xxhash_rust::xxh3::Xxh3;

use super::frame::{rows_of, within};
use crate::page::Rect;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Key(u128);

impl Key {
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

pub struct Memo<T>(Mutex<LruCache<Key, T>>);

impl<T: Clone> Memo<T> {
    pub fn new(entries: usize) -> Self {
        Self(Mutex::new(LruCache::sparse(NonZeroUsize::new(entries).unwrap_or(NonZeroUsize::MIN))))
    }

    pub fn clear(&self) {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).clear();
    }

    pub fn one<E>(&self, key: Key, work: impl FnOnce() -> Result<T, E>) -> Result<T, E> {
        Ok(self.all(&[key], |new| if new.is_empty() { Ok(Vec::new()) } else { Ok(vec![work()?]) })?.remove(0))
    }

    /// A result for each key. `work` gets the positions of the new keys, each once, and answers them in order.
    pub fn all<E>(&self, keys: &[Key], work: impl FnOnce(&[usize]) -> Result<Vec<T>, E>) -> Result<Vec<T>, E> {
        let mut cache = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let mut results = std::collections::HashMap::new();
        let mut new = Vec::new();
        for (position, key) in keys.iter().enumerate() {
            results.entry(*key).or_insert_with(|| {
                let known = cache.get(key).cloned();
                new.extend(known.is_none().then_some(position));
                known
            });
        }
        for (&position, result) in new.iter().zip(work(&new)?) {
            cache.put(keys[position], result.clone());
            results.insert(keys[position], Some(result));
        }
        Ok(keys.iter().map(|key| results[key].clone().expect("every new key was answered")).collect())
    }
}
