//! libFuzzer's way into the target that `FUZZ_TARGET` names. `fuzz/run` builds and starts it.

#![no_main]

use std::sync::LazyLock;

static TARGET: LazyLock<String> = LazyLock::new(|| std::env::var("FUZZ_TARGET").expect("fuzz/run sets it"));

libfuzzer_sys::fuzz_target!(|input: &str| privis::fuzz::run(&TARGET, input));
