#!/usr/bin/env bash
# Tries Grimsheet's Windows versions under Wine 10. Needs Debian 12, root, micromamba and 8 GB. Not part of .ci/run.
#
#   packaging/wine.sh FOLDER setup           once: Wine in a Debian 13 chroot, Windows' Python and the pinned wheels
#   packaging/wine.sh FOLDER update          installs this checkout's last commit
#   packaging/wine.sh FOLDER test [ARGS]     runs pytest
#   packaging/wine.sh FOLDER run [ARGS]      runs grimsheet; with no arguments, the window
#   packaging/wine.sh FOLDER build           builds the zip and the installer, and tries the build
#   packaging/wine.sh FOLDER installer [OLD] installs and uninstalls, also while Grimsheet runs and over an OLD installer
#   packaging/wine.sh FOLDER stop            ends Wine and its X server
#
# Windows open on an Xvfb of its own, :75 unless WINE_DISPLAY names another.
set -euo pipefail
if [ $# -lt 2 ]; then sed -n '2,12s/^# \?//p' "$0" >&2 && exit 2; fi
checkout=$(realpath "$(dirname "$0")/..")
# shellcheck source=packaging/used-library.sh
source "$checkout/packaging/used-library.sh"
work=$(realpath -m "$1")
command=$2
shift 2
if [ "$command" = installer ] && [ $# -gt 0 ]; then earlier=$(realpath "$1"); fi
display=${WINE_DISPLAY:-:75}
drive=$work/prefix/drive_c
python_path='C:\py;C:\py\Library\bin;C:\py\Scripts'
# The installer step changes these three for a 32-bit Wine that has no Python.
root=root prefix=prefix windows_path=$python_path

# Runs a command in the chroot. Its mounts are private, so nothing needs unmounting.
inside() {
  # shellcheck disable=SC2016
  unshare --mount bash -c '
    set -e
    mount --bind "$2" "$1$2"
    mount --rbind /dev "$1/dev"
    mount -t proc proc "$1/proc"
    exec chroot "$1" "${@:3}"' - "$work/$root" "$work" \
    env -i -C "$PWD" HOME="$work/home" USER=root PATH=/usr/bin LANG=C.UTF-8 DISPLAY="$display" \
    CUPS_SERVER="$work/no-printers" WINEPREFIX="$work/$prefix" WINEPATH="$windows_path" WINEDEBUG=-all \
    WINEDLLOVERRIDES="mscoree,mshtml,winemenubuilder.exe=;mscms=n" "$@" </dev/null
}

# Wine's services would inherit a pipe and hold it open, so output goes through a file.
logged() {
  local log=$work/$1.log status=0
  inside "${@:2}" >"$log" 2>&1 || status=$?
  cat "$log"
  return $status
}

fail() { echo "$1" >&2 && exit 1; }

start_wine() {
  if ! kill -0 "$(cat xvfb.pid 2>/dev/null)" 2>/dev/null; then
    Xvfb "$display" -screen 0 1366x768x24 -nolisten tcp -noreset >/dev/null 2>&1 &
    echo $! >xvfb.pid
    sleep 1
  fi
  mkdir -p "$prefix"
  inside wineserver -p >/dev/null 2>&1 || true # it may be running already
  if [ ! -e "$prefix/drive_c/windows/system32/icuuc78.dll" ]; then
    inside wine wineboot >/dev/null 2>&1
    cp --remove-destination shim/*.dll tools/Library/bin/icu{uc,dt}78.dll "$prefix/drive_c/windows/system32/"
  fi
}

install_wheels() {
  sed -e "/darwin/d;/< '3.12'/d" -e 's/ *;.*//' "$checkout/packaging/constraints.txt" >requirements.txt
  if cmp -s requirements.txt installed.txt; then return; fi
  rm -rf wheels
  host/bin/pip download -qq --no-deps --platform win_amd64 --python-version 3.12 --only-binary :all: \
    -d wheels -r requirements.txt
  host/bin/uv pip install -q --offline --no-index --no-deps --python host/bin/python --target "$1/Lib/site-packages" \
    --python-platform x86_64-pc-windows-msvc --python-version 3.12 --link-mode copy wheels/*.whl
  cp requirements.txt installed.txt
}

# Two libraries of Windows that Qt needs and Wine 10 lacks.
make_shims() {
  mkdir -p shim
  # Qt imports ICU's functions without a version in their names. These pass them on to conda's.
  host/bin/python - >shim/icuuc.def <<'PYTHON'
import pefile

print("LIBRARY icuuc.dll\nEXPORTS")
for library in pefile.PE("py/Lib/site-packages/PySide6/Qt6Core.dll").DIRECTORY_ENTRY_IMPORT:
    if library.dll.lower() == b"icuuc.dll":
        for function in library.imports:
            print("{0} = icuuc78.{0}_78".format(function.name.decode()))
PYTHON
  x86_64-w64-mingw32-ld -shared -e 0 -o shim/icuuc.dll shim/icuuc.def
  # Wine aborts when Qt asks for the screen's color profile. These answer that there is none.
  printf '.text\n.globl none\nnone: xor %%eax,%%eax\nret\n' | x86_64-w64-mingw32-as -o shim/none.o
  {
    printf 'LIBRARY mscms.dll\nEXPORTS\n'
    printf '%s = none\n' GetColorProfileFromHandle CloseColorProfile WcsCreateIccProfile OpenColorProfileW
  } >shim/mscms.def
  x86_64-w64-mingw32-ld -shared -e 0 -o shim/mscms.dll shim/none.o shim/mscms.def
}

setup() {
  rm -f installed.txt
  apt-get update -qq
  apt-get install -y -qq --no-install-recommends debootstrap xvfb xdotool binutils-mingw-w64-x86-64 fonts-noto-cjk
  debootstrap --variant=minbase trixie root
  chroot root apt-get install -y -qq --no-install-recommends wine wine64 nsis fonts-liberation fonts-dejavu-core \
    libfreetype6 libfontconfig1 libxext6 libxrender1 libxrandr2 libxi6 libxcursor1 libxfixes3 libxcomposite1
  mkdir -p "root$work"
  micromamba create -y -q -r mamba -p "$work/py" --platform win-64 -f "$checkout/packaging/environment.yml"
  micromamba create -y -q -r mamba -p "$work/tools" --platform win-64 -c conda-forge icu=78 poppler
  mv py/lib/python3.12/site-packages/pip* py/Lib/site-packages/ # packages for any system land in Unix's place
  rm -r py/lib
  python3 -m venv host
  host/bin/pip -q install uv pefile
  install_wheels py
  make_shims
  start_wine
  mv py "$drive/py"
  cp /usr/share/fonts/opentype/noto/NotoSerifCJK-*.ttc "$drive/windows/Fonts" # Windows has such fonts, and Wine none
  mkdir "$drive/poppler"
  cp -r tools/Library tools/share "$drive/poppler"
  rm "$drive"/poppler/Library/bin/icu??.dll # they would come before the shim
  update
}

update() {
  install_wheels "$drive/py"
  rm -rf "$drive/src" own
  git clone -q "$checkout" "$drive/src"
  host/bin/pip wheel -qq --no-deps -w own "$drive/src"
  logged pip wine python -m pip install -q --no-index --no-deps --force-reinstall own/*.whl
}

run_tests() {
  cd "$drive/src"
  windows_path+=';C:\poppler\Library\bin'
  logged tests env GRIMSHEET_PROGRAM="${program:-}" wine python -m pytest -q --tb=short -p no:cacheprovider "$@"
}

build() {
  cd "$drive/src"
  # conda's ICU is put on PATH, as poppler puts it there, to show that the build leaves it out.
  windows_path="Z:$work/tools/Library/bin;$python_path" logged build wine python packaging/build.py --into 'C:\out'
  if find "$drive/out/dist" -iname 'icu*.dll' | grep .; then fail "The build carries ICU."; fi
  program='C:\out\dist\grimsheet\grimsheet.exe' run_tests tests/program/test_program.py
  make_installer
}

# There is no makensis for Windows here. Debian's takes the same arguments.
make_installer() {
  inside makensis -V2 -DDEFINITIONS="$drive/out/build/definitions.nsh" -DSOURCE="$drive/out/dist/grimsheet" \
    -DOUTPUT="$work/grimsheet-setup.exe" "$drive/src/packaging/grimsheet.nsi"
}

# The installer is a 32-bit program, so it gets a copy of the chroot with wine32.
prepare_32_bits() {
  if [ ! -e root32/usr/lib/wine/wine ]; then
    [ -d root32 ] || cp -a root root32
    chroot root32 sh -c 'dpkg --add-architecture i386 && apt-get update -qq &&
      apt-get install -y -qq --no-install-recommends wine32:i386' >wine32.log 2>&1
  fi
  root=root32 prefix=prefix32 windows_path=
  start_wine
}

installer() {
  prepare_32_bits
  local there='C:\users\root\AppData\Local\Programs\Grimsheet'
  local here=$work/prefix32/drive_c/users/root/AppData/Local/Programs/Grimsheet
  local data=$work/prefix32/drive_c/users/root/AppData/Local/Grimsheet
  files() { (cd "$here" && find . -type f -exec md5sum {} + | sort); }
  classes() { logged registry wine reg query 'HKCU\Software\Classes' /s | tr -d '\r'; }
  grimsheet() { logged grimsheet env GRIMSHEET_LIBRARY="${library:-}" wine "$there\\grimsheet.exe" "$@"; }
  # With _?= the uninstaller runs in place, so that it can be waited for. It then cannot delete itself.
  uninstall() { logged installer wine "$there\\uninstall.exe" /S "_?=$there"; }
  # Opens a character as Windows would, by the command that the installer has registered for this class.
  open_as() {
    echo "{\"game\": \"demon-lord\", \"name\": \"$2\"}" >"$2.json"
    local registered
    registered=$(classes | grep -FA1 "\\$1\\shell\\open\\command" | sed -n 's/.*REG_SZ *"\(.*\)" "%1"/\1/p')
    inside wine "$registered" "Z:$PWD/$2.json" >window.log 2>&1 &
    for _ in $(seq 120); do
      if xdotool search --name "^$2 .* Grimsheet" >/dev/null; then return; fi
      sleep 1
    done
    fail "The window did not open $2."
  }
  end_windows() { inside wineserver -k && inside wineserver -w && (cd "$work" && start_wine); }
  export DISPLAY=$display LC_ALL=C.UTF-8
  rm -rf "$here" "$data" trial
  mkdir trial
  cd trial

  echo "== Installing"
  logged installer wine ../grimsheet-setup.exe /S
  grimsheet --version
  files >fresh.txt

  echo "== Open with, also while the window is open"
  for suffix in json pdf; do
    classes | grep -FA1 "\\.$suffix\\OpenWithProgids" | grep Grimsheet.Importable >/dev/null || fail "It is not offered for $suffix."
  done
  if classes | grep 'Default.*Grimsheet.Importable'; then fail "It has become a default."; fi
  open_as Grimsheet.Importable "Odo the First"
  open_as Grimsheet.Importable "Odo the Second"

  echo "== Installing and uninstalling while the window is open"
  if logged installer wine ../grimsheet-setup.exe /S; then fail "The installer went on."; fi
  if uninstall; then fail "The uninstaller went on."; fi
  files | diff fresh.txt - || fail "Files were changed."

  echo "== Uninstalling once it is closed"
  end_windows
  uninstall
  [ "$(ls "$here")" = uninstall.exe ] || fail "Files were left."
  if classes | grep -i grimsheet; then fail "It is still in the registry."; fi
  [ -e "$data/library.sqlite" ] || fail "The library is gone."

  if [ -n "${earlier:-}" ]; then
    echo "== Installing over an earlier release"
    rm -r "$data"
    cp "$earlier" earlier-setup.exe
    logged installer wine earlier-setup.exe /S
    use_library "$checkout"
    open_as grimsheetw.exe "Odo the Last"
    end_windows
    note_library
    logged installer wine ../grimsheet-setup.exe /S
    files | diff fresh.txt - || fail "The files differ from a fresh installation's."
    open_as Grimsheet.Importable "Odo the New"
    end_windows
    check_library "Odo the New"
    uninstall
  fi
  echo "All is well."
}

stop() {
  inside wineserver -k || true
  if [ -d root32 ]; then root=root32 prefix=prefix32 inside wineserver -k || true; fi
  kill "$(cat xvfb.pid)"
  rm xvfb.pid
}

mkdir -p "$work/home"
cd "$work"
case $command in
setup | installer | stop) "$command" ;;
update | build) start_wine && "$command" ;;
test) start_wine && run_tests "$@" ;;
run) start_wine && logged run wine grimsheet "$@" ;;
*) fail "There is no command $command." ;;
esac
