//! ONNX Runtime, its devices, and the models that run on it.

mod device_benchmark;
mod download;
mod error;
mod exit_guard;
mod gpu;
mod manifest;
mod model;
mod model_spec;
mod model_store;
mod runtime;

pub use self::error::ModelError;
pub use self::exit_guard::finish_before_exit;
pub use device_benchmark::fastest;
pub use download::DownloadProgress;
pub use gpu::Device;
pub use manifest::{Part, PartName};
pub use model::Model;
pub use model_spec::{ModelInput, Network};
pub use model_store::{ModelStore, PartState};
pub use runtime::{Runtime, disable_telemetry};
