#!/bin/sh
# Puts this portable copy of Grimsheet into your desktop's menu. Run it again if you move the folder.
set -eu
here=$(cd "$(dirname "$0")" && pwd)
menu=${XDG_DATA_HOME:-$HOME/.local/share}/applications
mkdir -p "$menu"
{
  grep -v -e '^Exec=' -e '^Icon=' "$here/grimsheet.desktop"
  printf 'Exec="%s/grimsheet" %%F\nIcon=%s/grimsheet.svg\n' "$here" "$here"
} >"$menu/grimsheet.desktop"
echo "Grimsheet is in your menu. To take it out, delete $menu/grimsheet.desktop"
