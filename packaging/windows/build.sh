#!/usr/bin/env bash
# Makes an installer and a zip for Windows from one tree of files. The models come from the Linux program's folder.
#
# Usage: build.sh LINUX_PRIVIS WINDOWS_BUILD_FOLDER OUT_FOLDER
set -euo pipefail

privis=$(readlink -f "${1:?usage: build.sh LINUX_PRIVIS WINDOWS_BUILD_FOLDER OUT_FOLDER}")
built=$(readlink -f "$2")
mkdir -p "$3"
out=$(readlink -f "$3")
cd "$(dirname "$(readlink -f "$0")")/../.."
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

version=$("$privis" --version | cut -d' ' -f2)
name=privis-$version-windows-x86_64
tree=$work/$name

install -D --strip --strip-program=x86_64-w64-mingw32-strip -t "$tree/bin" "$built/privis.exe" "$built/examples/privis-window.exe"
install "$(ls -t "$built"/build/webview2-com-sys-*/out/x64/WebView2Loader.dll | head -1)" "$tree/bin"
# ONNX Runtime needs these of Microsoft's C++ runtime, which a fresh Windows lacks.
runtime=.tools/vc-runtime
[ -d $runtime ] || micromamba create --quiet --yes --no-deps --platform win-64 -p "$PWD/$runtime" -c conda-forge vc14_runtime=14.51
install $runtime/{msvcp140,msvcp140_1,vcruntime140,vcruntime140_1}.dll "$tree/bin"

python3 packaging/windows/parts.py "$("$privis" models list | sed -n 's/^Folder: //p')" "$work/wheels" "$tree/models"
install -m644 README.md "$tree"
install -Dm644 -t "$tree/docs" docs/*.*
packaging/licences.sh x86_64-pc-windows-gnu "$work/wheels" "$tree/licences"

rm -f "$out/$name.zip"
(cd "$work" && zip -qr "$out/$name.zip" "$name") &
makensis -V2 -WX "-DVERSION=$version" "-DTREE=$tree" "-DOUT=$out/$name-setup.exe" packaging/windows/installer.nsi
wait $!
ls -sh "$out/$name.zip" "$out/$name-setup.exe"
