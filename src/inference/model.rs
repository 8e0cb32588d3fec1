//! A model from the store: verified at once, loaded at first use, on the GPU for as long as that works.

use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};

use ort::session::{Session, SessionOutputs};
use ort::value::TensorRef;

use super::{ModelStore, PartName, Runtime};

pub struct Model {
    runtime: Runtime,
    file: PathBuf,
    /// The session, and whether it is on the GPU.
    loaded: Mutex<Option<(Session, bool)>>,
}

impl Model {
    pub fn open(runtime: &Runtime, store: &ModelStore, name: PartName) -> anyhow::Result<Self> {
        Ok(Self { runtime: runtime.clone(), file: store.verified(name)?, loaded: Mutex::default() })
    }

    /// Runs on a batch of planar pictures, and lends the outputs to `read`.
    pub fn run<T>(
        &self,
        shape: [usize; 4],
        input: &[f32],
        read: impl Fn(&SessionOutputs<'_>) -> anyhow::Result<T>,
    ) -> anyhow::Result<T> {
        self.with_session(|session| read(&session.run(ort::inputs![TensorRef::from_array_view((shape, input))?])?))
    }

    pub fn metadata(&self, key: &str) -> anyhow::Result<Option<String>> {
        self.with_session(|session| Ok(session.metadata()?.custom(key)))
    }

    fn with_session<T>(&self, work: impl Fn(&mut Session) -> anyhow::Result<T>) -> anyhow::Result<T> {
        let mut loaded = self.loaded.lock().unwrap_or_else(PoisonError::into_inner);
        let mut attempt = |on_gpu| match &mut *loaded {
            Some((session, placed)) if *placed == on_gpu => work(session),
            other => work(&mut other.insert((self.runtime.session(&self.file, on_gpu)?, on_gpu)).0),
        };
        if self.runtime.uses_gpu() {
            match attempt(true) {
                Ok(result) => return Ok(result),
                Err(error) => self.runtime.abandon_gpu(&error),
            }
        }
        attempt(false)
    }
}
