//! ONNX Runtime, its devices, and the models that run on it.

mod download;
mod gpu;
mod manifest;
mod model;
mod runtime;
mod store;

pub use download::Progress;
pub use manifest::{Part, PartName};
pub use model::Model;
pub use runtime::{Runtime, disable_telemetry};
pub use store::{ModelStore, State};
