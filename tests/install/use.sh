#!/bin/bash
# Uses an installed program as a newcomer would: it redacts a text and works the demo. It needs only bash.
#
# Usage: use.sh PRIVIS_BINARY MODEL_FOLDER
set -euo pipefail
privis=$1

expect() { [[ $1 == *"$2"* ]] || { echo "FAILED: \"$2\" is not in: $1" >&2; exit 1; }; }

coproc portal { exec "$privis" demo --serve; }
trap 'kill $portal_PID' EXIT
read -r site <&"${portal[0]}"
[[ $site =~ \"url\":\"([^\"]+) ]] && url=${BASH_REMATCH[1]}
[[ $site =~ \"goal\":\"([^\"]+) ]] && goal=${BASH_REMATCH[1]}
events=$("$privis" run --json --mode trusted --url "$url" --goal "$goal" <<<$'y\ny\ny\ny')
expect "$events" '"status":"done"'
expect "$events" 'Application received'

# Only the tagger, and so the runtime, can tell this name.
expect "$("$privis" redact <<<'please ask meera nair, meera.n@example.org')" 'please ask NAME_1, EMAIL_1'
expect "$("$privis" models list)" "Folder: $2"
report=$("$privis" doctor) || { echo "FAILED: $report" >&2; exit 1; }
expect "$report" 'are hidden in text and picture'
