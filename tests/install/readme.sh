#!/usr/bin/env bash
# Follows the README at HEAD in a bare Debian 12, as a user who is not root.
#
# Usage: readme.sh PRIVIS_BINARY [TEST_OPTION...]
# It builds from cold, unless REUSE_BUILD is set. The options go to `cargo test`.
source "$(dirname "$0")/common.sh"
models=$(model_folder "${1:?usage: readme.sh PRIVIS_BINARY [TEST_OPTION...]}")
source "$(dirname "$0")/bare-root.sh"

git -C "$repository" archive --prefix=privis/ HEAD | "${as_user[@]}" tar -x
apt_get install make
# No test depends on a hub, so their files are copied in. The runtime comes through pip, as it does for anyone.
(cd "$models" && tar -c -- *.onnx) | "${as_user[@]}" tar -x --one-top-level=.cache/privis/models

if [[ ${REUSE_BUILD:-} ]]; then
  # Cargo takes a crate at another path for another crate.
  cargo_home=${CARGO_HOME:-$HOME/.cargo} built=$(build_folder)
  (cd / && tar -c --exclude=incremental "${cargo_home#/}/registry" "${built#/}/release") | tar -x -C "$root"
  [[ ! -f $repository/.cargo/config.toml ]] || cp "$repository/.cargo/config.toml" "$root$cargo_home/"
  chroot "$root" chown -R asha: "$cargo_home" "$built"
  chmod a+x "$root$(dirname "$cargo_home")"
  as_user+=(CARGO_HOME="$cargo_home" CARGO_BUILD_BUILD_DIR="$built")
fi

serve "$(mktemp -d -p "$work")"
shows_portal 3600 "${as_user[@]}" make -C privis demo
echo "ok: \`make demo\` shows the portal after $SECONDS s"
"${as_user[@]}" privis/tests/install/use.sh privis/target/release/privis /home/asha/.cache/privis/models
echo "ok: the program that it built works the demo"

if [[ ${REUSE_BUILD:-} ]]; then
  # These crates look for the system's libraries only when they are first compiled.
  "${as_user[@]}" CARGO_BUILD_BUILD_DIR=/tmp/cold sh -ec 'cd privis
    cargo check --quiet --locked $(cargo tree --prefix=none | sed -En "s/^(\S+-sys) v(\S+).*/-p \1@\2/p" | sort -u)'
  echo "ok: every -sys crate finds its library"
fi

DISPLAY='' "${as_user[@]}" make -C privis test ARGS="${*:2}"
echo "ok: \`make test\` passes after $SECONDS s"
