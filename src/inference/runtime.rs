//! Loads ONNX Runtime, once for the process, and keeps track of what runs on which device.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::{Arc, Mutex, PoisonError};

use anyhow::{Context, bail};
use ort::environment::{Environment, GlobalThreadPoolOptions};
use ort::session::Session;
use tokio::sync::watch;

use super::gpu::{self, Gpu};
use super::model_spec::Weights;
use super::{Device, ModelError, ModelStore, Network, PartName};
use crate::language::{in_english, tr};

/// These models are too small to gain from more.
const MAX_THREADS: usize = 6;

/// The loaded runtime.
#[derive(Clone)]
pub struct Runtime(Arc<LoadedRuntime>);

struct LoadedRuntime {
    environment: Environment,
    /// The device that `PRIVIS_DEVICE` names.
    forced: Option<Device>,
    gpus: Vec<Gpu>,
    /// Why a GPU could not be started.
    refusals: Vec<String>,
    places: watch::Sender<BTreeMap<Network, Device>>,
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
        let forced = match std::env::var("PRIVIS_DEVICE").unwrap_or_default().trim().to_lowercase().as_str() {
            "" | "auto" => None,
            "cpu" => Some(Device::Cpu),
            "webgpu" => Some(Device::WebGpu),
            "cuda" => Some(Device::Cuda),
            _ => bail!(ModelError::UnknownDevice),
        };
        let is_wanted = |device| forced.is_none_or(|forced| forced == device);
        let cuda = std::env::var_os("PRIVIS_CUDA").filter(|folder| !folder.is_empty() && is_wanted(Device::Cuda));
        let cuda = cuda.map(|folder| gpu::cuda_runtime(&std::path::absolute(folder)?));
        let environment = environment(cuda.iter().flatten().next().map_or(library, |library| library))?;

        let webgpu = is_wanted(Device::WebGpu).then(|| Gpu::webgpu(&environment, store, forced.is_some()));
        let cuda = cuda.map(|library| Gpu::cuda(&environment, &library?.with_file_name("")));
        let (mut gpus, mut refusals) = (Vec::new(), Vec::new());
        for (device, started) in [(Device::WebGpu, webgpu.and_then(Result::transpose)), (Device::Cuda, cuda)] {
            match started {
                Some(Ok(gpu)) => gpus.push(gpu),
                Some(Err(error)) => refusals.push(unused(device, &error)),
                None if forced == Some(device) => refusals.push(unused(device, &ModelError::DeviceNotFound.into())),
                None => {}
            }
        }
        Ok(Self(Arc::new(LoadedRuntime { environment, forced, gpus, refusals, places: watch::Sender::default() })))
    }

    /// The devices that work, the CPU first.
    pub(super) fn devices(&self) -> Vec<Device> {
        let working = self.0.gpus.iter().filter(|gpu| gpu.failure.get().is_none());
        [Device::Cpu].into_iter().chain(working.map(|gpu| gpu.device)).collect()
    }

    pub(super) fn is_forced(&self) -> bool {
        self.0.forced.is_some()
    }

    /// What a measurement depends on.
    pub(super) fn machine(&self) -> String {
        let gpus = self.0.gpus.iter().map(|gpu| format!(", {} driver {}", gpu.title(), gpu.driver));
        format!("privis {}, {} threads{}", env!("CARGO_PKG_VERSION"), threads(), gpus.collect::<String>())
    }

    /// "CPU", or the interface with its adapter's name.
    pub fn title(&self, device: Device) -> String {
        self.gpu(device).map_or_else(|| device.to_string(), Gpu::title)
    }

    /// The devices that work, and why any other does not.
    pub fn offer(&self) -> String {
        self.with_failures(self.devices().into_iter().map(|device| self.title(device)).collect::<Vec<_>>().join(", "))
    }

    /// What runs where, and why a GPU is not used.
    pub fn placement(&self) -> String {
        let mut hosts = BTreeMap::<_, Vec<_>>::new();
        for (network, device) in self.0.places.borrow().iter() {
            hosts.entry(*device).or_default().push(network.to_string());
        }
        let is_shared = hosts.len() > 1;
        let describe = |(device, networks): (Device, Vec<String>)| match is_shared {
            true => tr!("model-placement", models = networks.join(", "), device = self.title(device)),
            false => self.title(device),
        };
        self.with_failures(hosts.into_iter().map(describe).collect::<Vec<_>>().join("; "))
    }

    /// Returns when a network has moved to another device.
    pub async fn moved(&self) {
        self.0.places.subscribe().changed().await.ok();
    }

    fn with_failures(&self, devices: String) -> String {
        let failures = self.0.gpus.iter().filter_map(|gpu| gpu.failure.get());
        self.0.refusals.iter().chain(failures).fold(devices, |text, failure| format!("{text}; {failure}"))
    }

    pub(super) fn place(&self, network: Network, device: Device) {
        self.0.places.send_if_modified(|places| places.insert(network, device) != Some(device));
    }

    pub(super) fn placed(&self, network: Network) -> Device {
        self.0.places.borrow().get(&network).copied().unwrap_or(Device::Cpu)
    }

    /// Moves every network from a GPU that failed to the CPU.
    pub(super) fn abandon(&self, device: Device, cause: &anyhow::Error) {
        if self.gpu(device).is_some_and(|gpu| gpu.failure.set(unused(device, cause)).is_ok()) {
            tracing::warn!("{}. The CPU does its work.", in_english(|| unused(device, cause)));
        }
        self.0
            .places
            .send_modify(|places| places.values_mut().filter(|at| **at == device).for_each(|at| *at = Device::Cpu));
    }

    pub(super) fn session(&self, weights: &Weights, device: Device) -> ort::Result<Session> {
        // Lines and pictures come in many shapes, and a memory plan would be kept for each.
        let mut builder = Session::builder(&self.0.environment)?.with_memory_pattern(false)?;
        if let Some(gpu) = self.gpu(device) {
            builder = gpu.host(&self.0.environment, builder)?;
        }
        match weights {
            Weights::File(file) => builder.commit_from_file(file),
            Weights::BuiltIn(bytes) => builder.commit_from_memory(bytes),
        }
    }

    fn gpu(&self, device: Device) -> Option<&Gpu> {
        self.0.gpus.iter().find(|gpu| gpu.device == device)
    }
}

fn threads() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from).min(MAX_THREADS)
}

fn environment(library: &Path) -> anyhow::Result<Environment> {
    disable_telemetry();
    let builder = ort::init_from(library).context(ModelError::RuntimeUnloadable)?;
    // Threads that spin would take the cores from the page between runs.
    let pool = GlobalThreadPoolOptions::default()
        .with_intra_threads(threads())?
        .with_inter_threads(1)?
        .with_spin_control(false)?
        .with_flush_to_zero()?;
    Ok(builder.with_name("privis").with_telemetry(false).with_global_thread_pool(pool).build()?)
}

fn unused(device: Device, cause: &anyhow::Error) -> String {
    let cause = format!("{cause:#}").lines().next().unwrap_or_default().into();
    ModelError::DeviceUnused { device, cause }.to_string()
}
