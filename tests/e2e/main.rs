//! Tests of the built program, through a real WebView and loopback servers. One binary, so that it is linked once.

mod harness;

mod actions;
mod redact;
mod capture;
mod commands;
mod guard;
mod demo;
mod providers;
mod window;
