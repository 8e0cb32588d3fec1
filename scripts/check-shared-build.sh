#!/usr/bin/env bash
# Fails if a test's dependency turns on a feature of one of the program's, which would then be compiled twice.
set -euo pipefail

crates() { cargo tree --locked --edges "$1" --format '{p} {f}' --prefix none | sed 's/ (\*)$//' | sort -u; }

changed=$(comm -23 <(crates normal,build) <(crates normal,build,dev))
if [[ -n $changed ]]; then
  printf 'The tests build these with more features. Name those features under [dependencies] too:\n%s\n' "$changed" >&2
  exit 1
fi
