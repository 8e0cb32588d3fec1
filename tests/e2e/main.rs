//! Tests of the built program, through a real WebView and loopback servers. One binary, so that it is linked once.

#![cfg(target_os = "linux")]

mod harness;

mod action_lists;
mod actions;
mod capture;
mod chromium;
mod commands;
mod consequences;
mod dead_ends;
mod demo;
mod documents;
mod editing;
mod eval;
mod faults;
mod guard;
mod leaks;
mod listing;
mod mask_alignment;
mod module_dependencies;
mod pictures;
mod proof_types;
mod providers;
mod redact;
mod reveal;
mod routines;
mod serve;
mod tables;
mod window;
