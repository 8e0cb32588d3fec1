//! Loads ONNX Runtime, once for the process, and makes sessions on it.

use std::path::Path;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use anyhow::{Context, bail};
use ort::environment::{Environment, GlobalThreadPoolOptions};
use ort::session::Session;

use super::{ModelStore, PartName, gpu};

/// These models are too small to gain from more.
const MAX_THREADS: usize = 6;

/// The loaded runtime.
#[derive(Clone)]
pub struct Runtime(Arc<Loaded>);

struct Loaded {
    environment: Environment,
    /// The GPU's name.
    adapter: Option<String>,
    /// Why a GPU that exists is not used.
    gpu_failure: OnceLock<String>,
}

/// ONNX Runtime reports to Microsoft unless its environment forbids it. Call this before any thread starts.
pub fn disable_telemetry() {
    const SWITCH: &str = "ORT_DISABLE_TELEMETRY";
    if std::env::var_os(SWITCH).is_none_or(|value| value != "1") {
        // SAFETY: the program's first call comes before it has other threads, and later calls change nothing.
        unsafe { std::env::set_var(SWITCH, "1") };
    }
}

impl Runtime {
    pub fn load(store: &ModelStore) -> anyhow::Result<Self> {
        // ONNX Runtime allows a process one environment.
        static LOADED: Mutex<Option<Runtime>> = Mutex::new(None);
        let library = store.verified(PartName::Runtime)?;
        let mut loaded = LOADED.lock().unwrap_or_else(PoisonError::into_inner);
        match &*loaded {
            Some(runtime) => Ok(runtime.clone()),
            None => Ok(loaded.insert(Self::start(&library, store)?).clone()),
        }
    }

    fn start(library: &Path, store: &ModelStore) -> anyhow::Result<Self> {
        let wants_gpu = match std::env::var("PRIVIS_DEVICE").unwrap_or_default().trim().to_lowercase().as_str() {
            "" | "auto" => true,
            "cpu" => false,
            _ => bail!("PRIVIS_DEVICE must be `auto` or `cpu`"),
        };
        disable_telemetry();
        let builder = ort::init_from(library).context("ONNX Runtime cannot be loaded on this system")?;
        let threads = std::thread::available_parallelism().map_or(1, usize::from).min(MAX_THREADS);
        // Threads that spin would take the cores from the page between runs.
        let pool = GlobalThreadPoolOptions::default()
            .with_intra_threads(threads)?
            .with_inter_threads(1)?
            .with_spin_control(false)?;
        let environment = builder.with_name("privis").with_telemetry(false).with_global_thread_pool(pool).build()?;
        let (adapter, gpu_failure) = match wants_gpu.then(|| gpu::enable(&environment, store)).transpose() {
            Ok(adapter) => (adapter.flatten(), OnceLock::new()),
            Err(error) => (None, OnceLock::from(format!("{error:#}"))),
        };
        Ok(Self(Arc::new(Loaded { environment, adapter, gpu_failure })))
    }

    /// "CPU", or "WebGPU (adapter name)".
    pub fn device(&self) -> String {
        match (self.0.gpu_failure.get(), &self.0.adapter) {
            (Some(failure), _) => format!("CPU (the GPU is not used: {failure})"),
            (None, Some(adapter)) => format!("WebGPU ({adapter})"),
            (None, None) => "CPU".into(),
        }
    }

    /// A CPU session for a model that is compiled in.
    pub fn cpu_session(&self, model: &[u8]) -> anyhow::Result<Session> {
        Ok(Session::builder(&self.0.environment)?.commit_from_memory(model)?)
    }

    pub(super) fn uses_gpu(&self) -> bool {
        self.0.adapter.is_some() && self.0.gpu_failure.get().is_none()
    }

    pub(super) fn abandon_gpu(&self, cause: &anyhow::Error) {
        self.0.gpu_failure.get_or_init(|| cause.to_string().lines().next().unwrap_or_default().to_owned());
    }

    pub(super) fn session(&self, model: &Path, on_gpu: bool) -> ort::Result<Session> {
        // Each picture has its own shape, so a remembered memory plan would never be used twice.
        let mut builder = Session::builder(&self.0.environment)?.with_memory_pattern(false)?;
        if on_gpu {
            builder = builder.with_devices(gpu::device(&self.0.environment), None)?;
        }
        builder.commit_from_file(model)
    }
}
