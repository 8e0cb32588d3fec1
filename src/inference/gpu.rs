//! Finds the GPUs that the runtime can use, and names them.

use std::path::Path;
use std::sync::OnceLock;

use anyhow::{bail, ensure};
use ash::vk;
use ort::environment::Environment;
use ort::session::builder::SessionBuilder;
use serde::{Deserialize, Serialize};

use super::{ModelError, ModelStore, Part, PartName, PartState};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, strum::Display)]
pub enum Device {
    #[strum(to_string = "CPU")]
    Cpu,
    #[strum(to_string = "WebGPU")]
    WebGpu,
    #[strum(to_string = "CUDA")]
    Cuda,
}

pub(super) struct Gpu {
    pub device: Device,
    pub name: String,
    /// A new driver is measured anew.
    pub driver: u32,
    /// Why it was given up.
    pub failure: OnceLock<String>,
}

impl Gpu {
    /// `None` where Vulkan has no GPU, or the platform no plug-in. A software adapter is slower than the CPU itself, and counts only on demand.
    pub fn webgpu(environment: &Environment, store: &ModelStore, software_too: bool) -> anyhow::Result<Option<Self>> {
        let Some((name, driver)) = Part::named(PartName::Webgpu).ok().and_then(|_| adapter(software_too)) else {
            return Ok(None);
        };
        environment.register_ep_library("webgpu", store.verified(PartName::Webgpu)?)?;
        Self { device: Device::WebGpu, name, driver, failure: OnceLock::new() }.offered(environment).map(Some)
    }

    pub fn cuda(environment: &Environment, folder: &Path) -> anyhow::Result<Self> {
        environment
            .register_ep_library("CUDAExecutionProvider", folder.join(&Part::named(PartName::CudaProvider)?.file))?;
        let (name, driver) = adapter(false).unwrap_or(("NVIDIA".into(), 0));
        Self { device: Device::Cuda, name, driver, failure: OnceLock::new() }.offered(environment)
    }

    pub fn title(&self) -> String {
        format!("{} ({})", self.device, self.name)
    }

    pub fn host(&self, environment: &Environment, builder: SessionBuilder) -> ort::Result<SessionBuilder> {
        // By default cuDNN tries every algorithm for each new shape, which takes longer than these models do.
        let options = [("CUDAExecutionProvider.cudnn_conv_algo_search".into(), "HEURISTIC".into())];
        Ok(builder.with_devices(self.listed(environment), Some(&options))?)
    }

    /// With no device in its list, a session would run on the CPU and say nothing.
    fn offered(self, environment: &Environment) -> anyhow::Result<Self> {
        ensure!(self.listed(environment).is_some(), ModelError::DeviceNotOffered(self.title()));
        Ok(self)
    }

    fn listed<'a>(&self, environment: &'a Environment) -> Option<ort::device::Device<'a>> {
        let provider = if self.device == Device::Cuda { "CUDAExecutionProvider" } else { "WebGpuExecutionProvider" };
        environment.devices().find(|device| device.ep().is_ok_and(|name| name == provider))
    }
}

/// The CUDA provider works only with the runtime of its own wheel. Returns that, once the wheel's files are verified.
pub(super) fn cuda_runtime(folder: &Path) -> anyhow::Result<std::path::PathBuf> {
    for part in Part::cuda() {
        match ModelStore::at(folder).state(part) {
            PartState::Ready => {}
            state => bail!(ModelError::CudaNotReady { part, state }),
        }
    }
    Ok(folder.join(&Part::named(PartName::Runtime)?.file))
}

/// The name and driver version of the adapter that WebGPU prefers.
fn adapter(software_too: bool) -> Option<(String, u32)> {
    // SAFETY: plain queries through the system's Vulkan loader, on an instance that outlives them.
    let adapters: Vec<_> = unsafe {
        let loader = ash::Entry::load().ok()?;
        let application = vk::ApplicationInfo::default().api_version(vk::API_VERSION_1_1);
        let instance =
            loader.create_instance(&vk::InstanceCreateInfo::default().application_info(&application), None).ok()?;
        let devices = instance.enumerate_physical_devices().unwrap_or_default();
        let adapters = devices.into_iter().map(|device| instance.get_physical_device_properties(device)).collect();
        instance.destroy_instance(None);
        adapters
    };
    let real = [vk::PhysicalDeviceType::DISCRETE_GPU, vk::PhysicalDeviceType::INTEGRATED_GPU];
    let mut kinds = real.into_iter().chain(software_too.then_some(vk::PhysicalDeviceType::CPU));
    let best = kinds.find_map(|kind| adapters.iter().find(|adapter| adapter.device_type == kind))?;
    Some((best.device_name_as_c_str().ok()?.to_string_lossy().into_owned(), best.driver_version))
}
