# A bare Debian 12 in `root`, with a display and a user who has sudo. Making it needs root.
((EUID == 0)) || fail "debootstrap needs root"

root=$work/root
debootstrap --variant=minbase --include=sudo bookworm "$root" >"$work/log" || fail "$(tail "$work/log")"
# A network that has a certificate authority of its own needs it inside too.
cp -r /usr/local/share/ca-certificates "$root/usr/local/share/"
cp /etc/hosts "$root/etc/"
chroot "$root" useradd --create-home --shell /bin/bash asha
echo 'asha ALL=(ALL) NOPASSWD: ALL' >"$root/etc/sudoers.d/asha"
mkdir "$root/opt/rust"

# WebKit's sandbox has no network, so it reaches X only through the socket's file.
start_x
install -d -m1777 "$root/tmp/.X11-unix"
ln "/tmp/.X11-unix/X${DISPLAY#:}" "$root/tmp/.X11-unix/"

# Runs the command that follows as that user, in their home, with Rust and an otherwise empty environment.
# It uses pivot_root, since a process under chroot may not make the user namespace that WebKit's sandbox needs.
as_user=(unshare --mount --pid --fork --kill-child bash -ec '
  mount --bind "$1" "$1"
  cd "$1"
  mount --bind -o ro "$2" opt/rust
  mount --rbind /dev dev
  mount --rbind /sys sys
  mount -t proc proc proc
  pivot_root . mnt
  umount --lazy /mnt
  cd /home/asha
  # This shell stays as the first process, to reap orphans.
  setpriv --reuid asha --regid asha --init-groups env -i HOME=/home/asha PATH=/opt/rust/bin:/usr/bin:/bin \
    DISPLAY="${DISPLAY:-}" OLLAMA_BASE_URL="${OLLAMA_BASE_URL:-}" "${@:3}" || exit
' - "$root" "$(rustc --print sysroot)")

apt_get() { "${as_user[@]}" sudo env DEBIAN_FRONTEND=noninteractive apt-get -y -qq --no-install-recommends "$@" >/dev/null; }
