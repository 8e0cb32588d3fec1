# What the install checks share. Each works in a folder of its own, and ends the processes that it began.
set -euo pipefail

repository=$(readlink -f "$(dirname "${BASH_SOURCE[0]}")/../..")
work=$(mktemp -d)
started=()

finish() {
  ((${#started[@]} == 0)) || kill "${started[@]}" 2>/dev/null || true
  wait
  rm -rf --one-file-system "$work"
}
trap finish EXIT

fail() {
  echo "FAILED: $*" >&2
  exit 1
}

# Usage: holds TEXT WORDS
holds() { [[ $1 == *"$2"* ]] || fail "\"$2\" is not in: $1"; }

# Usage: await SECONDS COMMAND...
await() {
  local deadline=$((SECONDS + $1))
  until "${@:2}" >/dev/null 2>&1; do
    ((SECONDS < deadline)) || fail "no success in $1 s: ${*:2}"
    sleep 0.2
  done
}

# Sets DISPLAY.
start_x() {
  Xvfb -displayfd 3 -screen 0 1600x1000x24 -nolisten tcp -noreset 3>"$work/display" 2>/dev/null &
  started+=($!)
  await 30 test -s "$work/display"
  export DISPLAY=":$(<"$work/display")"
}

# `search --name` reads the legacy title, which GTK leaves stale where there is no UTF-8 locale.
has_portal() { [[ $(xdotool search --onlyvisible --class privis getwindowname %@ 2>/dev/null) == *'Scholarship Portal'*PRIVIS* ]]; }

lacks_portal() { ! has_portal; }

# Runs a command until its window shows the demo.
#
# Usage: shows_portal SECONDS COMMAND...
shows_portal() {
  lacks_portal || fail "an earlier window is still open"
  "${@:2}" &
  local program=$! deadline=$((SECONDS + $1)) shown=
  while [[ ! $shown ]] && ((SECONDS < deadline)) && kill -0 $program 2>/dev/null; do
    sleep 1
    lacks_portal || shown=yes
  done
  # unshare holds SIGTERM back while its child runs.
  kill -KILL $program 2>/dev/null || true
  wait $program 2>/dev/null || true
  [[ $shown ]] || fail "no portal was shown by: ${*: -2}"
  await 30 lacks_portal
}

# Where this checkout keeps what it has compiled.
build_folder() {
  (cd "$repository" && cargo metadata --no-deps --format-version=1) | grep -Po '"build_directory":"\K[^"]+'
}

# Usage: model_folder PRIVIS_BINARY
model_folder() { "$1" models list | sed -n 's/^Folder: //p'; }

# Serves a folder on loopback, and sets `served` to its address. The window asks it for Ollama's list too.
serve() {
  python3 -u -m http.server --bind 127.0.0.1 --directory "$1" 0 >"$work/served" 2>"$work/requests" &
  started+=($!)
  await 30 grep -q 'http://' "$work/served"
  served=$(grep -o 'http://127.0.0.1:[0-9]*' "$work/served")
  export OLLAMA_BASE_URL=$served
}
