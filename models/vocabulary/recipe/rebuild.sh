#!/bin/sh
# Downloads the pinned sources and writes the three lists to the folder given, or over the committed ones.
set -eu

recipe=$(cd "$(dirname "$0")" && pwd)
output=${1:-$recipe/..}
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

(
  cd "$work"
  apt-get download -qq scowl=2020.12.07-2 wordnet-base=1:3.0-37
  sha256sum --check --quiet "$recipe/debian.sha256"
  for package in *.deb; do dpkg -x "$package" debian; done
)
python3 -m venv "$work/python"
"$work/python/bin/pip" install --quiet --disable-pip-version-check --no-deps --only-binary=:all: --require-hashes \
  -r "$recipe/requirements.txt"
mkdir -p "$output"
"$work/python/bin/python" -B "$recipe/build.py" "$work/debian" "$output"
