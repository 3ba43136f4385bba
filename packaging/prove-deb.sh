#!/usr/bin/env bash
# Tries a .deb on a minimal Debian that has no Python: install, open the window, print, remove.
# Needs root, debootstrap, and what `dev.py test` installs.   sudo packaging/prove-deb.sh dist/grimsheet_*.deb
set -euo pipefail
deb=$(realpath "$1")
root=$(mktemp -d)
chmod 755 "$root"
started=()
finish() {
  kill "${started[@]}" 2>/dev/null || true
  rm -rf --one-file-system "$root"
}
trap finish EXIT
inside() { chroot "$root" env DEBIAN_FRONTEND=noninteractive "$@"; }
player=(chroot --userspec=1000:1000 "$root" env -i -C /home/player HOME=/home/player LANG=C.UTF-8 PATH=/usr/bin)
wait_for() {
  for _ in $(seq 60); do "$@" && return; sleep 1; done
  echo "Gave up waiting for: $*" >&2
  return 1
}

echo "== A minimal Debian"
debootstrap --variant=minbase bookworm "$root" >/dev/null
cp "$deb" "$root/grimsheet.deb"
inside useradd --create-home --uid 1000 player
inside apt-get install -qq -y --no-install-recommends /grimsheet.deb >/dev/null
if inside sh -c 'command -v python3 python'; then echo "The root has Python." >&2 && exit 1; fi

echo "== The window"
echo '{"game": "demons-of-light", "name": "Жрица Ночи", "inventory": [{"name": "Chain", "equipped": true}]}' >"$root/home/player/a.json"
# The server's abstract socket reaches into the root, which so holds nothing but the package and what it depends on.
Xvfb -displayfd 3 -screen 0 1366x768x24 -nolisten tcp -noreset 3>"$root/display" &
started+=($!)
wait_for test -s "$root/display"
DISPLAY=:$(cat "$root/display")
export DISPLAY
"${player[@]}" DISPLAY="$DISPLAY" grimsheet open a.json &
started+=($!)
wait_for env LC_ALL=C.UTF-8 xdotool search --onlyvisible --name "Жрица Ночи — Grimsheet" >/dev/null
kill "${started[1]}"

echo "== A PDF"
"${player[@]}" grimsheet pdf a.json -o a.pdf
pdftotext -raw "$root/home/player/a.pdf" - | grep -c "Жрица Ночи" >/dev/null

echo "== Removing it"
library=$root/home/player/.local/share/Grimsheet/library.sqlite
"${player[@]}" grimsheet list | grep -c "Жрица Ночи" >/dev/null
before=$(sha256sum <"$library")
inside apt-get purge -qq -y grimsheet >/dev/null
test ! -e "$root/opt/grimsheet"
test "$before" = "$(sha256sum <"$library")"
echo "All is well: the package is gone and the library is still there."
