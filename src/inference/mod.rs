//! ONNX Runtime, its devices, and the models that run on it.

mod download;
mod exit;
mod gpu;
mod manifest;
mod model;
mod network;
mod runtime;
mod store;
mod trial;

pub use download::Progress;
pub use exit::finish_before_exit;
pub use gpu::Device;
pub use manifest::{Part, PartName};
pub use model::Model;
pub use network::{Input, Network};
pub use runtime::{Runtime, disable_telemetry};
pub use store::{ModelStore, State};
pub use trial::fastest;
