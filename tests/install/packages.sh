#!/usr/bin/env bash
# Installs each package in a bare Debian 12, and uses it with no cache, no network, no Python and an empty PATH.
#
# Usage: packages.sh PACKAGE_FOLDER
source "$(dirname "$0")/common.sh"
version=$(cargo pkgid --manifest-path "$repository/Cargo.toml" | grep -o '[0-9.]*$')
deb=${1:?usage: packages.sh PACKAGE_FOLDER}/privis_${version}_amd64.deb
tarball=$1/privis-$version-x86_64.tar.gz
source "$(dirname "$0")/bare-root.sh"

cp "$deb" "$root/tmp/privis.deb"
cp "$repository/tests/install/use.sh" "$root/tmp/"
apt_get install /tmp/privis.deb
! compgen -G "$root/usr/bin/python*" >/dev/null || fail "the package has brought Python in"

# From here on, the user's only network is a loopback of their own.
as_user=(unshare --net sh -c 'ip link set lo up && exec "$@"' - "${as_user[@]}")

check() {
  local prefix=$1 files=$root$1
  "${as_user[@]}" env PATH= /tmp/use.sh "$prefix/bin/privis" "$prefix/lib/privis/models"
  shows_portal 60 "${as_user[@]}" env PATH= "$prefix/bin/privis" demo
  [[ ! -e $root/home/asha/.cache/privis/models ]] || fail "models went to the cache"

  desktop-file-validate "$files/share/applications/privis.desktop"
  holds "$(<"$files/share/icons/hicolor/scalable/apps/privis.svg")" '<svg'
  holds "$(man -M "$files/share/man" privis-run)" max-steps
  holds "$(source "$files/share/bash-completion/completions/privis"
    COMP_WORDS=(privis doc) COMP_CWORD=1
    _privis privis doc privis
    echo "${COMPREPLY[*]}")" doctor
  zsh -n "$files/share/zsh/vendor-completions/_privis"
  holds "$(<"$files/share/fish/vendor_completions.d/privis.fish")" max-steps
  holds "$(<"$files/share/doc/privis/licences/crates.txt")" 'Tokio Contributors'
  holds "$(<"$files/share/doc/privis/licences/onnxruntime/LICENSE")" Microsoft
}

check /usr
echo "ok: the .deb"

"${as_user[@]}" sudo dpkg --purge privis >/dev/null
[[ ! -e $root/usr/lib/privis ]] || fail "the package has left files behind"
"${as_user[@]}" tar -xz --one-top-level='any where' --strip-components=1 <"$tarball"
check '/home/asha/any where'
echo "ok: the tarball"
