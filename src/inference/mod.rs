//! ONNX Runtime, its devices, and the models that run on it.

use std::path::PathBuf;

/// Where the runtime and the models are kept: `PRIVIS_MODELS`, or the user's cache folder.
#[derive(Clone, Debug)]
pub struct ModelStore {
    folder: PathBuf,
}

/// How far the fetching of one part has come.
#[derive(Clone, Debug)]
pub struct Progress {
    pub part: String,
    pub done_bytes: u64,
    pub total_bytes: u64,
}

impl ModelStore {
    pub fn from_environment() -> anyhow::Result<Self> {
        todo!()
    }

    /// Names of the parts that are absent. Quick: hashes nothing.
    pub fn missing(&self) -> Vec<String> {
        todo!()
    }

    /// Fetches and verifies whatever is missing or corrupt. One part that fails does not stop the others.
    pub async fn fetch(&self, progress: &(dyn Fn(Progress) + Sync)) -> anyhow::Result<()> {
        todo!()
    }
}

/// The loaded runtime.
pub struct Runtime {}

impl Runtime {
    pub fn load(store: &ModelStore) -> anyhow::Result<Self> {
        anyhow::bail!("not written yet")
    }

    /// "CPU", or "WebGPU (adapter name)".
    pub fn device(&self) -> String {
        todo!()
    }

    /// A CPU session for a model that is compiled in.
    pub fn cpu_session(&self, model: &[u8]) -> anyhow::Result<ort::session::Session> {
        todo!()
    }
}
