#!/usr/bin/env bash
# Tries a .deb on a minimal Debian that has no Python: install, open the window, print, remove, and "Open with".
# Given an earlier release's .deb too, it also installs over that one and its library.
# Needs root, debootstrap, and what `dev.py test` installs. MINIMAL_DEBIAN may name a debootstrap's folder to copy.
#
#   sudo packaging/prove-deb.sh dist/grimsheet_*.deb [EARLIER.deb]
set -euo pipefail
checkout=$(realpath "$(dirname "$0")/..")
# shellcheck source=packaging/used-library.sh
source "$checkout/packaging/used-library.sh"
export LC_ALL=C.UTF-8
root=$(mktemp -d)
home=$root/home/player
chmod 755 "$root"
finish() {
  kill "${server:-}" 2>/dev/null || true
  cd / && rm -rf --one-file-system "$root"
}
trap finish EXIT
fail() { echo "$1" >&2 && exit 1; }
apt_get() { chroot "$root" env DEBIAN_FRONTEND=noninteractive apt-get -qq -y --no-install-recommends "$@" >/dev/null; }
player() {
  chroot --userspec=1000:1000 "$root" env -i -C /home/player HOME=/home/player LANG=C.UTF-8 PATH=/usr/bin \
    DISPLAY="$DISPLAY" GRIMSHEET_LIBRARY="${library:-}" "$@"
}
grimsheet() { player grimsheet "$@"; }
wait_for() {
  for _ in $(seq 300); do "$@" >/dev/null && return; sleep 0.2; done
  fail "Gave up waiting for: $*"
}
window_of() { xdotool search --onlyvisible --name "^$1 — Grimsheet"; }
end_window_of() { kill -KILL "$(xdotool getwindowpid "$(window_of "$1")")"; }
# Opens a new character as a file manager does, through the desktop file.
open_with() {
  echo "{\"game\": \"demons-of-light\", \"name\": \"$1\"}" >"$1.json"
  player gio launch /usr/share/applications/grimsheet.desktop "$1.json"
  wait_for window_of "$1"
}
files() { (cd "$root" && find opt/grimsheet -printf '%p %y %l\n' -type f -exec md5sum {} + | sort); }
types=$(sed -n 's/.*<mime-type type="\(.*\)">/\1/p' "$checkout/packaging/grimsheet-mime.xml" | grep -v grimsheet)
defaults() {
  for type in $types; do
    player gio mime "$type" | sed -n 1p
    player xdg-mime query default "$type"
  done
}

echo "== A minimal Debian"
if [ -n "${MINIMAL_DEBIAN:-}" ]; then
  cp -a "$MINIMAL_DEBIAN/." "$root"
else
  debootstrap --variant=minbase bookworm "$root" >/dev/null
fi
cp "$1" "$root/grimsheet.deb"
if [ $# -gt 1 ]; then cp "$2" "$root/earlier.deb"; fi
chroot "$root" useradd --create-home --uid 1000 player
cd "$home"
apt_get install /grimsheet.deb
if chroot "$root" sh -c 'command -v python3 python'; then fail "The root has Python."; fi
files >fresh.txt

echo "== The window"
echo '{"game": "demons-of-light", "name": "Жрица Ночи", "inventory": [{"name": "Chain", "equipped": true}]}' >a.json
# The server's abstract socket reaches into the root, which so holds nothing but the package and what it depends on.
Xvfb -displayfd 3 -screen 0 1366x768x24 -nolisten tcp -noreset 3>display &
server=$!
wait_for test -s display
DISPLAY=:$(cat display)
export DISPLAY
grimsheet open a.json 2>window.log &
wait_for window_of "Жрица Ночи"
end_window_of "Жрица Ночи"

echo "== A PDF"
grimsheet pdf a.json -o a.pdf
pdftotext -raw a.pdf - | grep -c "Жрица Ночи" >/dev/null

echo "== Removing it"
data=$home/.local/share/Grimsheet
grimsheet list | grep -c "Жрица Ночи" >/dev/null
before=$(sha256sum <"$data/library.sqlite")
apt_get purge grimsheet
test ! -e "$root/opt/grimsheet"
test "$before" = "$(sha256sum <"$data/library.sqlite")"

echo "== A desktop with other programs"
apt_get install shared-mime-info desktop-file-utils libglib2.0-bin xdg-utils
# The hardest case: no default is set, their names sort after Grimsheet's, and the editor names only plain text.
other_program() {
  printf '[Desktop Entry]\nType=Application\nName=%s\nExec=true %%F\nMimeType=%s\n' "$1" "$2" \
    >"$root/usr/share/applications/$1.desktop"
}
other_program text-editor "text/plain;"
other_program viewer "application/pdf;"
other_program workbooks "$(grep vnd <<<"$types" | tr '\n' ';')"
chroot "$root" update-desktop-database
defaults >defaults.txt

if [ $# -gt 1 ]; then
  echo "== Installing over an earlier release"
  rm -r "$data"
  apt_get install /earlier.deb
  use_library "$checkout"
  open_with "Odo the Last"
  end_window_of "Odo the Last"
  note_library
fi
apt_get install /grimsheet.deb
files | diff fresh.txt - || fail "The files differ from a fresh installation's."

echo "== Open with, also while the window is open"
player desktop-file-validate /usr/share/applications/grimsheet.desktop
defaults | diff defaults.txt - || fail "A default program has changed."
for type in $types; do
  player gio mime "$type" | grep -c grimsheet.desktop >/dev/null || fail "Grimsheet is not offered for $type."
done
open_with "Odo the New"
if [ $# -gt 1 ]; then check_library "Odo the New"; fi
open_with "Жрица Дня"
end_window_of "Жрица Дня"
echo "All is well."
