#!/usr/bin/env bash
# Installs the AppArmor profile as the package does, in a Debian that has AppArmor 4, and has its parser read it. Needs root.
set -euo pipefail
cd "$(dirname "$(readlink -f "$0")")/../../packaging"
root=$(mktemp -d)
trap 'rm -rf --one-file-system "$root"' EXIT

debootstrap --variant=minbase --include=apparmor trixie "$root" >/dev/null
install -Dm644 -t "$root/usr/share/privis" apparmor-profile
chroot "$root" sh -s configure <postinst
chroot "$root" apparmor_parser --skip-kernel-load --skip-cache /etc/apparmor.d/privis
chroot "$root" apparmor_parser --names /etc/apparmor.d/privis | grep -x privis
chroot "$root" sh -s remove <prerm
test ! -L "$root/etc/apparmor.d/privis"
echo "AppArmor's parser takes the profile."
