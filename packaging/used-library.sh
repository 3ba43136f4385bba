# shellcheck shell=bash
# Checks that a library outlives an update. The caller defines `grimsheet`, which runs the installed program in the
# current folder, on the library that $library names or else on the usual one.

# Fills the library with format 2's packs and campaigns from the checkout $1, and with new NPCs.
use_library() {
  cp "$1"/tests/formats/2/{daemonia,demon-lord,demons-of-light}.{json,toml} .
  grimsheet --version
  grimsheet import {daemonia,demon-lord,demons-of-light}.json
  grimsheet generate demon-lord --count 5 --seed 1 -o npcs.json
  grimsheet import npcs.json
}

# Notes what the earlier release finds in the library.
note_library() {
  grimsheet export -o before.json
  grimsheet pack list --json >packs-before.json
}

# Checks that the updated program finds the same, and the one character $1 that it has added since.
check_library() {
  grimsheet --version
  grimsheet export -o after.json
  grimsheet pack list --json >packs-after.json
  # The earlier export goes through today's program too, so that both are in today's format.
  library=expected.sqlite grimsheet import before.json
  library=expected.sqlite grimsheet export -o expected.json
  library=campaigns.sqlite grimsheet import {daemonia,demon-lord,demons-of-light}.json
  for game in Daemonia "Shadow of the Demon Lord" "Demons of Light"; do
    grimsheet export --campaign "$game on Fridays" --gm-notes -o "after $game.json" >/dev/null 2>&1
    library=campaigns.sqlite grimsheet export --campaign "$game on Fridays" --gm-notes -o "expected $game.json" >/dev/null 2>&1
    # Importing a pack reads its texts anew, so it may gain fields that the stored one lacks.
    diff --ignore-matching-lines='^{"kind": "pack"' "expected $game.json" "after $game.json"
  done
  python3 - "$1" <<'PYTHON'
import json
import sys


def read(name):
    with open(name, encoding="utf-8") as file:
        return json.load(file)


expected = {record["id"]: record for record in read("expected.json")}
found = {record["id"]: record for record in read("after.json") if record["name"] != sys.argv[1]}
changed = [key for key in expected | found if expected.get(key) != found.get(key)]
if changed or len(found) != len(read("before.json")):
    sys.exit(f"These records were lost or changed: {changed}")
if [pack["name"] for pack in read("packs-before.json")] != [pack["name"] for pack in read("packs-after.json")]:
    sys.exit("The packs differ.")
print(f"The library's {len(found)} characters and its campaigns are whole, and its {len(read('packs-after.json'))} packs are there.")
PYTHON
}
