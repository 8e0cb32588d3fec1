#!/usr/bin/env bash
# Installs HEAD with `cargo install --git`. Its first use fetches the models, from a mirror on loopback.
#
# Usage: cargo-install.sh PRIVIS_BINARY, whose models the mirror serves.
source "$(dirname "$0")/common.sh"

serve "$(model_folder "${1:?usage: cargo-install.sh PRIVIS_BINARY}")"
origin=$work/${work##*/}.git
git clone --quiet --bare "$repository" "$origin"
# The dependencies are pinned, so those that this checkout has compiled will do.
options=(--config "build.build-dir='$(build_folder)'")
# Under the same settings, Cargo would take this checkout's program too, and compile nothing of the clone.
options+=(--config profile.release.package.privis.opt-level=1)
[[ ! -f $repository/.cargo/config.toml ]] || options+=(--config "$repository/.cargo/config.toml")
cargo install "${options[@]}" --locked --git "file://$origin" --root "$work/installed" privis 2>&1 | tee "$work/built"
holds "$(<"$work/built")" 'Compiling privis'
# The program must need nothing of its source.
rm -rf "$origin" "${CARGO_HOME:-$HOME/.cargo}"/git/{db,checkouts}/"${work##*/}"-*

start_x
cd "$(mktemp -d -p "$work")"
fresh=(env -i HOME="$work/home" DISPLAY="$DISPLAY" OLLAMA_BASE_URL="$served" PRIVIS_MODELS_MIRROR="$served")
"${fresh[@]}" "$repository/tests/install/use.sh" "$work/installed/bin/privis" "$work/home/.cache/privis/models"
fetched=$(grep -cE 'GET /\S+\.(onnx|so)\S* .* 200' "$work/requests")
parts=$(grep -c '^\[\[part\]\]' "$repository/models/manifest.toml")
((fetched == parts)) || fail "the mirror served $fetched files for $parts parts"
shows_portal 60 "${fresh[@]}" "$work/installed/bin/privis" demo
echo "ok: cargo install"
