//! Links libFuzzer, which brings its own `main`, to the targets in `src/fuzz/`. `fuzz/run` builds and starts it.

#![no_main]

use privis as _;
