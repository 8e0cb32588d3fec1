#!/usr/bin/env bash
# Follows the README at HEAD in a bare Debian 12, as a user who is not root. It builds from cold.
source "$(dirname "$0")/common.sh"
source "$(dirname "$0")/bare-root.sh"

git -C "$repository" archive --prefix=privis/ HEAD | "${as_user[@]}" tar -x
apt_get install make

start_x
serve "$(mktemp -d -p "$work")"
shows_portal "${as_user[@]}" make -C privis demo
echo "ok: \`make demo\` shows the portal after $SECONDS s"

DISPLAY='' "${as_user[@]}" make -C privis test
echo "ok: \`make test\` passes after $SECONDS s"
