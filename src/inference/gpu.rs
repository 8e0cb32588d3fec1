//! Decides whether there is a GPU worth using, and names it.

use ash::vk;
use ort::device::Device;
use ort::environment::Environment;

use super::{ModelStore, PartName};

const PROVIDER: &str = "WebGpuExecutionProvider";

/// Registers the WebGPU plug-in and returns the adapter's name, where Vulkan has a real GPU.
pub(super) fn enable(environment: &Environment, store: &ModelStore) -> anyhow::Result<Option<String>> {
    let Some(name) = real_adapter() else { return Ok(None) };
    environment.register_ep_library("webgpu", store.verified(PartName::Webgpu)?)?;
    // With no device in its list, a session would run on the CPU and say nothing.
    anyhow::ensure!(device(environment).is_some(), "WebGPU does not offer {name}");
    Ok(Some(name))
}

pub(super) fn device(environment: &Environment) -> Option<Device<'_>> {
    environment.devices().find(|device| device.ep().is_ok_and(|provider| provider == PROVIDER))
}

/// The adapter that WebGPU prefers. A software adapter is slower than the CPU itself, and does not count.
fn real_adapter() -> Option<String> {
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
    let kinds = [vk::PhysicalDeviceType::DISCRETE_GPU, vk::PhysicalDeviceType::INTEGRATED_GPU];
    let best = kinds.iter().find_map(|kind| adapters.iter().find(|adapter| adapter.device_type == *kind))?;
    Some(best.device_name_as_c_str().ok()?.to_string_lossy().into_owned())
}
