#!/usr/bin/env bash
# Gathers the licences of what a package holds, for both systems' packages.
#
# Usage: licences.sh RUST_TARGET WHEELS_FOLDER OUT_FOLDER
set -euo pipefail

target=$1 wheels=$2 licences=$3
cd "$(dirname "$(readlink -f "$0")")/.."

install -Dm644 -t "$licences" packaging/NOTICE.md
install -m644 assets/font/LICENSE "$licences/font.txt"
install -m644 models/tagger/README.md "$licences/tagger.md"
install -m644 models/tagger/SCOWL-LICENSE "$licences/scowl.txt"
install -m644 models/vocabulary/README.md "$licences/vocabulary.md"
install -m644 assets/trackers/README.md "$licences/trackers.md"
install -m644 /usr/share/common-licenses/Apache-2.0 "$licences/Apache-2.0.txt"
python3 packaging/crate_licences.py "$target" >"$licences/crates.txt"
for wheel in "$wheels"/*.whl; do
  name=${wheel##*/}
  texts=('*/LICENSE' '*/ThirdPartyNotices.txt')
  if [[ $name == pypdfium2-* ]]; then texts=('*/BUILD_LICENSES/*'); fi
  unzip -qj "$wheel" "${texts[@]}" -d "$licences/${name%%-*}"
done
sed -n '/^Permission/,$p' "$licences/onnxruntime/LICENSE" >"$licences/MIT.txt"
chmod -R a=rX,u+w "$licences"
