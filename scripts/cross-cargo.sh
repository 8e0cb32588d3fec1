#!/usr/bin/env bash
# Runs a cargo command on Linux for another system. The standard library is built from conda-forge's copy of its source, so
# no other toolchain is needed. What it builds lies in target/cross.
#
# Usage: cross-cargo.sh windows|macos COMMAND [ARGUMENT...]
set -euo pipefail

root=$(realpath "$(dirname "$0")/..")
case $1 in
  windows)
    target=x86_64-pc-windows-gnu
    "$root/scripts/install-packages.sh" gcc-mingw-w64-x86-64-win32
    ;;
  macos)
    # Without Apple's compiler the dependencies' C parts stay unbuilt, so this can check and never link.
    target=aarch64-apple-darwin
    export CC_aarch64_apple_darwin=true AR_aarch64_apple_darwin=true
    ;;
esac
version=$(rustc --version | cut -d' ' -f2)
source=$root/.tools/rust-src-$version
[ -d "$source" ] || micromamba create --quiet --yes --no-deps -p "$source" -c conda-forge "rust-src=$version"

export RUSTC_BOOTSTRAP=1 CARGO_TARGET_DIR=${CARGO_TARGET_DIR:-$root/target}/cross
__CARGO_TESTS_ONLY_SRC_ROOT=$source/lib/rustlib/src/rust/library exec cargo "$2" -Zbuild-std --target "$target" --locked "${@:3}"
