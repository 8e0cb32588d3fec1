#!/usr/bin/env bash
# Fails unless every model runs on a GPU, answers there as on the CPU, and the same things are hidden on both.
#
# Usage: check-gpu.sh PRIVIS_BINARY [webgpu|cuda]
set -euo pipefail

privis=${1:?usage: check-gpu.sh PRIVIS_BINARY [webgpu|cuda]}
gpu=${2:-webgpu}
pictures=$(dirname "$(readlink -f "$0")")/../demo-portal/sites/scholarship
out=$(mktemp -d)
trap 'rm -rf "$out"' EXIT
fail() { echo "$1" >&2; exit 1; }

PRIVIS_DEVICE=$gpu "$privis" models bench | tee "$out/times"
[[ $(grep -Eci "^[a-z-]+ +$gpu +[0-9.]+ ms" "$out/times") == 4 ]] || fail "Not every model runs on $gpu."

echo "the parcel was signed for by meera kulkarni, who lives behind the old post office in Satara" >"$out/note.txt"
for file in "$pictures"/*.jpg "$out/note.txt"; do
  ending=$([[ $file == *.txt ]] && echo txt || echo png)
  for device in cpu "$gpu"; do
    PRIVIS_DEVICE=$device "$privis" redact "$file" --out "$out/$device.$ending" 2>"$out/said"
    if grep 'privis:' "$out/said"; then fail "$device did not do all the work on $file."; fi
  done
  cmp "$out/cpu.$ending" "$out/$gpu.$ending" || fail "$gpu and the CPU differ on $file."
done
if grep -q kulkarni "$out/$gpu.txt"; then fail "The tagger missed the name."; fi
echo "$gpu hides what the CPU hides."
