#!/bin/sh
# Puts this portable copy of Grimsheet into your desktop's menu and "Open with". Run it again if you move the folder.
set -eu
here=$(cd "$(dirname "$0")" && pwd)
data=${XDG_DATA_HOME:-$HOME/.local/share}
mkdir -p "$data/applications" "$data/mime/packages"
{
  grep -v -e '^Exec=' -e '^Icon=' "$here/grimsheet.desktop"
  printf 'Exec="%s/grimsheet" %%F\nIcon=%s/grimsheet.svg\n' "$here" "$here"
} >"$data/applications/grimsheet.desktop"
cp "$here/grimsheet-mime.xml" "$data/mime/packages/grimsheet.xml"
echo "Grimsheet is in your menu. To take it out, delete $data/applications/grimsheet.desktop"
update-mime-database "$data/mime" && update-desktop-database "$data/applications" ||
  echo '"Open with" cannot offer it until shared-mime-info and desktop-file-utils are installed.' >&2
