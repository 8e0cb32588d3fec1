#!/usr/bin/env bash
# On a machine with a GPU: redacts pictures on it and on the CPU, and fails unless the results are the same.
#
# Usage: check-gpu.sh PRIVIS_BINARY [PICTURE...]
set -euo pipefail

privis=${1:?usage: check-gpu.sh PRIVIS_BINARY [PICTURE...]}
shift
(($#)) || set -- "$(dirname "$(readlink -f "$0")")"/../demo-portal/sites/scholarship/*.jpg
out=$(mktemp -d)
trap 'rm -rf "$out"' EXIT

"$privis" models list | grep 'WebGPU (' || { echo "No GPU is in use; \`privis doctor\` says why." >&2; exit 1; }
for picture in "$@"; do
  for device in cpu auto; do
    TIMEFORMAT="$(basename "$picture") on $device: %R s"
    time PRIVIS_DEVICE=$device "$privis" redact "$picture" --out "$out/$device.png"
  done
  cmp "$out/cpu.png" "$out/auto.png"
done
echo "The GPU masks what the CPU masks."
