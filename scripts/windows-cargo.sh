#!/usr/bin/env bash
# Runs a cargo command for Windows on Linux, with MinGW. The standard library is built from conda-forge's copy of its
# source, so no other toolchain is needed. What it builds lies in target/windows.
set -euo pipefail

root=$(dirname "$(realpath "$0")")/..
version=$(rustc --version | cut -d' ' -f2)
source=$root/.tools/rust-src-$version
"$root/scripts/install-packages.sh" gcc-mingw-w64-x86-64-win32
[ -d "$source" ] || micromamba create --quiet --yes --no-deps -p "$source" -c conda-forge "rust-src=$version"

export RUSTC_BOOTSTRAP=1 CARGO_TARGET_DIR=${CARGO_TARGET_DIR:-$root/target}/windows
__CARGO_TESTS_ONLY_SRC_ROOT=$(realpath "$source")/lib/rustlib/src/rust/library \
  exec cargo "$1" -Zbuild-std --target x86_64-pc-windows-gnu --locked "${@:2}"
