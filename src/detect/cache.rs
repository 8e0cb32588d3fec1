//! Remembers results by a hash of what they came from, so that a step pays only for what changed.

use std::collections::HashMap;
use std::hash::Hash;
use std::num::NonZeroUsize;
use std::sync::{Mutex, MutexGuard, PoisonError};

use lru::LruCache;

pub struct ContentCache<K, T>(Mutex<LruCache<K, T>>);

impl<K: Copy + Eq + Hash, T: Clone> ContentCache<K, T> {
    pub fn new(entries: usize) -> Self {
        Self(Mutex::new(LruCache::sparse(NonZeroUsize::new(entries).unwrap_or(NonZeroUsize::MIN))))
    }

    pub fn clear(&self) {
        self.cache().clear();
    }

    pub fn one<E>(&self, key: K, work: impl FnOnce() -> Result<T, E>) -> Result<T, E> {
        Ok(self.all(&[key], |new| if new.is_empty() { Ok(Vec::new()) } else { Ok(vec![work()?]) })?.remove(0))
    }

    /// A result for each key. `work` gets the positions of the new keys, each once, and answers them in order.
    pub fn all<E>(&self, keys: &[K], work: impl FnOnce(&[usize]) -> Result<Vec<T>, E>) -> Result<Vec<T>, E> {
        let (mut results, mut new) = (HashMap::new(), Vec::new());
        for (position, key) in keys.iter().enumerate() {
            results.entry(*key).or_insert_with(|| {
                let known = self.cache().get(key).cloned();
                new.extend(known.is_none().then_some(position));
                known
            });
        }
        for (&position, result) in new.iter().zip(work(&new)?) {
            self.cache().put(keys[position], result.clone());
            results.insert(keys[position], Some(result));
        }
        Ok(keys.iter().map(|key| results[key].clone().expect("every new key was answered")).collect())
    }

    fn cache(&self) -> MutexGuard<'_, LruCache<K, T>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn work_is_done_once_for_a_key_until_newer_ones_push_it_out() {
        let cache = ContentCache::new(3);
        let worked_on = |keys: &[u8]| {
            let mut worked = Vec::new();
            let answers = cache.all(keys, |new| {
                worked.extend(new.iter().map(|&at| keys[at]));
                anyhow::Ok(worked.clone())
            });
            assert_eq!(answers.unwrap(), keys);
            worked
        };
        assert_eq!(worked_on(&[1, 2, 1]), [1, 2]);
        assert_eq!(worked_on(&[2, 3, 4, 5, 6]), [3, 4, 5, 6]);
        assert_eq!(worked_on(&[6, 1]), [1]);
        assert_eq!(cache.cache().len(), 3);
    }
}
