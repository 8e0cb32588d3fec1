#!/usr/bin/env bash
# Installs HEAD with `cargo install --git`. Its first use fetches the models, from a mirror on loopback.
#
# Usage: cargo-install.sh PRIVIS_BINARY, whose models the mirror serves.
source "$(dirname "$0")/common.sh"

serve "$("${1:?usage: cargo-install.sh PRIVIS_BINARY}" models list | sed -n 's/^Folder: //p')"
git clone --quiet --bare "$repository" "$work/privis.git"
cargo install --quiet --locked --git "file://$work/privis.git" --root "$work/installed" privis
rm -rf "$work/privis.git"

start_x
cd "$(mktemp -d -p "$work")"
fresh=(env -i HOME="$work/home" DISPLAY="$DISPLAY" OLLAMA_BASE_URL="$served" PRIVIS_MODELS_MIRROR="$served")
"${fresh[@]}" "$repository/tests/install/use.sh" "$work/installed/bin/privis" "$work/home/.cache/privis/models"
fetched=$(grep -cE 'GET /\S+\.(onnx|so)\S* .* 200' "$work/requests")
parts=$(grep -c '^\[\[part\]\]' "$repository/models/manifest.toml")
((fetched == parts)) || fail "the mirror served $fetched files for $parts parts"
shows_portal "${fresh[@]}" "$work/installed/bin/privis" demo
echo "ok: cargo install"
