//! Runs the program between two loopback sites and a scripted planner.
//!
//! In pages and steps, `@SELF@` and `@OTHER@` stand for the two sites' origins. A page tells the test that something
//! happened with `report(text)`, and `asked()` is a promise that settles at the planner's first request.

mod faulty_webkit;
mod pdf;
mod process_tree;
mod program;
mod scenario;
mod server;

pub use faulty_webkit::FaultyWebKit;
pub use pdf::{document_fixture, pdf, pdf_page};
pub use process_tree::Process;
pub use program::{Child, Display, privis, under};
pub use scenario::{Run, Scenario, act, click, element, type_into};
pub use server::Server;
