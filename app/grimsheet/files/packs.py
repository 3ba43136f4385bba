"""The pack file: TOML in the form of the built-in content, with a format, a name and a game."""

import re
import tomllib
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import replace
from functools import cache
from itertools import islice
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from grimsheet.content.catalog import built_in, by_name, context, kinds_of, now_offered, packs_of, with_pack, with_packs
from grimsheet.content.links import Flaw, flaws
from grimsheet.content.packs import ENTRY_LIMIT, Pack, PackHeading, as_users_own, plural
from grimsheet.core.actions.action import Action
from grimsheet.core.model.entry import Entry
from grimsheet.core.records.record import Record, Word, has_parts
from grimsheet.core.sheets.sheet import Game
from grimsheet.core.stats.context import Context, ReadAction
from grimsheet.files.disk import read_file, replacing
from grimsheet.files.rule_sets import read_rules, rules_record
from grimsheet.files.upgrades.upgrade import Upgrade, stated_format
from grimsheet.games import GAMES, Games, find_game, lazy_copy
from grimsheet.text.encodings import unicode_text
from grimsheet.text.errors import GrimsheetError
from grimsheet.text.validation_messages import fault_of, validation_messages
from grimsheet.text.words import first_few, fold, match, quoted, suggestion
from grimsheet.version import FORMAT

SIZE_LIMIT_MB = 10
VALUE_LIMIT = 1_000_000  # lines and commas, which is what parsing takes its time over
MOST_FAULTS = 10
RULES = ("house_rules", "options")
# tomllib needs memory in the square of a dotted key's length.
_LONG_KEY = re.compile(r"""(?:\.[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.){0,999}+"|'[^'\n]{0,999}+')[ \t]*+){50}""")

Watched = Callable[[Iterable[Any]], Iterable[Any]]  # shows that work goes on; may raise to cancel


def read_pack(path: Path, games: Games = GAMES, game: str = "") -> Pack:
    """Reads a whole pack, or raises.

    It may build on the packs that `games` carry. `game` is for a file that names none.
    """
    data = read_file(path)
    try:
        return pack_from(parse_toml(data), games, path.stem, game)
    except GrimsheetError as error:
        raise GrimsheetError(f"{path}: {error}") from None


def games_with(paths: Iterable[Path]) -> Games:
    """Returns the games with these pack files, for commands that have no library."""
    games = lazy_copy(GAMES)
    for path in paths:
        pack = read_pack(path, games)
        games[pack.game] = with_pack(games[pack.game], pack)
    return games


def parse_toml(data: bytes) -> dict[str, Any]:
    if len(data) > SIZE_LIMIT_MB * 10**6:
        raise GrimsheetError(f"the file is larger than the limit of {SIZE_LIMIT_MB} MB for a pack.")
    text = re.sub(r"\r+\n?", "\n", unicode_text(data))
    if not text.strip():
        raise GrimsheetError("the file is empty.")
    if text.count(",") + text.count("\n") > VALUE_LIMIT:
        raise GrimsheetError(f"it has more lines and commas than the limit of {VALUE_LIMIT:,}. Use several packs.")
    if _LONG_KEY.search(text):
        raise GrimsheetError("a key has more than 50 parts with dots between.")
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise GrimsheetError(f"not valid TOML: {str(error)[:300]}.{_hint(text, str(error))}") from None
    except RecursionError:
        raise GrimsheetError("its brackets are nested too deeply.") from None
    except ValueError:
        raise GrimsheetError("it holds a number with thousands of digits.") from None


def _hint(text: str, message: str) -> str:
    at = re.search(r"at line (\d+), column (\d+)", message)
    rest = text.split("\n")[int(at[1]) - 1][int(at[2]) - 1 :] if at else ""
    if rest.startswith(tuple("“”„‘’")):
        return ' Use straight double quotes (").'
    if rest.startswith("``"):
        return " Remove the lines of backticks around it."
    if rest.startswith(("\xa0", "\u200b")):
        return " A space there is not an ordinary one: type it again."
    return " Put text in double quotes; true and false are in lower case." if "Invalid value" in message else ""


def _upgrade_and_fields(record: Mapping[str, Any], games: Games, usual: str) -> tuple[Upgrade, dict[str, Any]]:
    """Returns the upgrade that the pack's entries need, which names its game, and its other fields with tidy names."""
    fields: dict[str, Any] = {}
    for typed, value in record.items():
        if fields.setdefault(fold(typed).replace(" ", "_"), value) is not value:
            raise GrimsheetError(f"{quoted(typed)} is given twice.")
    stated = stated_format(fields.pop("format", None))
    if not (named := fields.pop("game", usual)):
        raise GrimsheetError(f"game: this is required. {suggestion('', GAMES)}")
    try:
        game = games[find_game(str(named)).key]
    except ValueError as error:
        raise GrimsheetError(f"game: {error}") from None
    upgrade = Upgrade(game, stated)
    fields = upgrade.upgraded(PackHeading, fields)
    known = [*kinds_of(game), *RULES, *PackHeading.model_fields]
    for key in fields:
        if key not in known:
            raise GrimsheetError(f"{quoted(key)} is no kind of content in {game.title}. {suggestion(key, known)}")
    return upgrade, fields


def _pack_without_entries(game: Game, fields: Mapping[str, Any], name: str) -> Pack:
    try:
        heading = PackHeading.model_validate({key: fields[key] for key in PackHeading.model_fields if key in fields})
    except ValidationError as error:
        raise GrimsheetError(fault_of(error)) from None
    rules = read_rules(game, *(fields.get(key, {}) for key in RULES)) if fields.keys() & RULES else None
    return Pack(
        game.key,
        heading.name or heading.origin or name,
        heading.author,
        heading.about,
        rules=rules,
        left_as=heading.left_as,
    )


def pack_from(
    record: Mapping[str, Any], games: Games, name: str, usual_game: str = "", watched: Watched = iter
) -> Pack:
    upgrade, fields = _upgrade_and_fields(record, games, usual_game)
    game = upgrade.game
    pack, found = _pack_without_entries(game, fields, name), list[str]()
    # Those that carry other entries come last, since they may name them.
    for entry_type in sorted(game.entry_types, key=lambda entry_type: bool(entry_type.carries)):
        entries: dict[str, Entry] = {}
        known = context(with_pack(game, pack))
        made = _entries(known, upgrade, entry_type, fields.get(entry_type.kind, []), pack.name, entries, watched)
        found += islice(made, MOST_FAULTS + 1)
        pack = pack.adding(entries.values())
    if not found:
        found = [flaw_text(flaw) for flaw in flaws(with_pack(game, pack), pack.entries) if flaw.refused]
    if found:
        shown = found[:MOST_FAULTS]
        if len(found) > MOST_FAULTS:
            shown.append("(and more)")
        raise GrimsheetError("\n  ".join(shown))
    return pack


def flaw_text(flaw: Flaw) -> str:
    return f"{flaw.entry.kind} {quoted(flaw.entry.name)}: {flaw.field}: {flaw.cause}"


def _entries(
    known: Context,
    upgrade: Upgrade,
    entry_type: type[Entry],
    written: object,
    origin: str,
    entries: dict[str, Entry],
    watched: Watched,
) -> Iterator[str]:
    """Fills `entries`, and yields what is wrong."""
    kind = entry_type.kind
    rows = written if isinstance(written, list) else [written]
    if len(rows) > ENTRY_LIMIT:
        raise GrimsheetError(f"{kind}: a pack holds at most {ENTRY_LIMIT:,} {plural(kind)}. Use several packs.")
    for number, typed in enumerate(watched(rows), 1):
        given = typed if isinstance(typed, dict) else {"name": typed}
        name = given.get(match("name", given))
        place = f"{kind} {quoted(name)}" if name else f"{kind} number {number}"
        fields = {key: value for key, value in given.items() if fold(key) not in Entry.provenance}
        fields = _entry_fields(upgrade, entry_type, fields, origin)
        try:
            entry = as_users_own(entry_type.model_validate(fields, context=known), origin)
        except ValidationError as error:
            yield from dict.fromkeys(f"{place}: {message}" for message in validation_messages(error, "a table"))
            continue
        if entries.setdefault(fold(entry.name), entry) is not entry:
            yield f"{place}: name: this pack has another {kind} of that name."


def _entry_fields(upgrade: Upgrade, entry_type: type[Entry], fields: dict[str, Any], origin: str) -> dict[str, Any]:
    """Returns the fields in today's format. Any origin tells the upgrade, too, that they are no short form."""
    fields = upgrade.upgraded(entry_type, fields | {"origin": ""})
    fields["origin"] = origin
    return fields


class _LazyKinds(Mapping[str, tuple[Entry, ...]]):
    """Upgrades and validates a kind when it is first asked for, so that many spells do not delay an ancestry."""

    def __init__(self, upgrade: Upgrade, fields: Mapping[str, Any], origin: str) -> None:
        self._upgrade = upgrade
        self._context = context(upgrade.game) if upgrade.leaves_text_to_read else None
        self._types = {kind: entry_type for kind, entry_type in kinds_of(upgrade.game).items() if fields.get(kind)}
        self._fields, self._origin = fields, origin
        self._made: dict[str, tuple[Entry, ...]] = {}

    def __getitem__(self, kind: str) -> tuple[Entry, ...]:
        if kind not in self._made:
            self._made[kind] = tuple(self._validated(kind))
        return self._made[kind]

    def _validated(self, kind: str) -> Iterator[Entry]:
        entry_type = self._types[kind]
        for row in self._fields[kind]:
            fields = _entry_fields(self._upgrade, entry_type, row, self._origin)
            yield entry_type.model_validate(fields, context=self._context)

    def read_ahead(self) -> Iterator[None]:
        for kind in self._types:
            entries, rest = [], self._validated(kind)
            while kind not in self._made:  # it may be asked for between two steps
                if entry := next(rest, None):
                    entries.append(entry)
                    yield
                else:
                    self._made[kind] = tuple(entries)

    def __iter__(self) -> Iterator[str]:
        return iter(self._types)

    def __len__(self) -> int:
        return len(self._types)


def read_ahead(pack: Pack) -> Iterator[None]:
    """Validates a stored pack's entries before they are asked for, one in each step."""
    if isinstance(pack.kinds, _LazyKinds):
        yield from pack.kinds.read_ahead()


def stored_pack(record: Mapping[str, Any]) -> Pack:
    """Rebuilds a pack from what `pack_record` gave. Nothing in it is filled in from a catalog."""
    upgrade, fields = _upgrade_and_fields(record, GAMES, "")
    pack = _pack_without_entries(upgrade.game, fields, "")
    return replace(pack, kinds=_LazyKinds(upgrade, fields, pack.name))


def pack_record(pack: Pack, read_action: ReadAction | None = None) -> dict[str, Any]:
    """Returns the pack's data. For a file, pass `read_action`: an entry whose text would be misread as an action on
    import is then marked as having none.
    """
    heading = {"format": FORMAT, "name": pack.name, "game": pack.game, "author": pack.author, "about": pack.about}
    kinds = {
        kind: [_as_plain_data(entry, read_action, top=True) for entry in entries]
        for kind, entries in pack.kinds.items()
    }
    rules = dict(zip(RULES, rules_record(pack.rules), strict=True)) if pack.rules is not None else {}
    lineage = {} if pack.left_as.is_empty else {"left_as": pack.left_as.model_dump(mode="json")}
    return {key: value for key, value in heading.items() if value} | lineage | rules | kinds


def _as_plain_data(value: Any, read_action: ReadAction | None, top: bool = False) -> Any:
    """Converts to dicts and lists. Defaults are left out, but not an entry's words: another might be inferred."""
    if isinstance(value, tuple):
        return [_as_plain_data(member, read_action) for member in value]
    if not has_parts(value.__class__):
        return value.value if isinstance(value, Word) else value
    unwritten = _unwritten_values(value.__class__, top)
    fields = {
        key: _as_plain_data(field, read_action)
        for key, field in vars(value).items()
        if field != unwritten[key] and not (top and key in Entry.provenance)
    }
    would_be_read = read_action and isinstance(value, Action) and fields.keys().isdisjoint(value.stating_fields())
    if read_action and would_be_read and read_action(fields.get("text", "")):
        fields["damage"] = ""
    return fields


@cache
def _unwritten_values(record_type: type[Record], top: bool) -> dict[str, object]:
    """Returns the value for which each field is left out. One that is always written gets a value that it never has."""
    defaults = {key: field.default for key, field in record_type.__pydantic_fields__.items()}
    return {key: object() if top and isinstance(default, Word) else default for key, default in defaults.items()}


def format_pack(pack: Pack) -> bytes:
    import tomli_w

    return tomli_w.dumps(pack_record(pack, context(GAMES[pack.game]).read_action), indent=2).encode()


def write_pack(pack: Pack, path: Path) -> None:
    data = format_pack(pack)
    if len(data) > SIZE_LIMIT_MB * 10**6:
        raise GrimsheetError(f"{path}: it would be over {SIZE_LIMIT_MB} MB, too large to import. Use several packs.")
    with replacing(path) as file:
        file.write(data)


def remarks(game: Game, pack: Pack) -> list[str]:
    """Returns what is worth knowing of a pack that `game` offers, though nothing is wrong with it."""
    overriding, overridden, shared = [], [], []
    others = [other for other in packs_of(game) if other.name != pack.name]
    for kind, entry_type in kinds_of(game).items():
        theirs = [other.named(kind) for other in others] if kind in pack.kinds else []
        for key, entry in pack.named(kind).items():
            rivals = [entry, *(named[key] for named in theirs if key in named)]
            offered = by_name(game, entry_type).get(key, entry)
            if any(rival.origin != offered.origin and now_offered(game, rival) == rival for rival in rivals):
                shared.append(quoted(entry.name))
            elif by_name(game, entry_type).get(key, entry).origin != pack.name:
                overridden.append(quoted(entry.name))
            elif key in by_name(built_in(game), entry_type):
                overriding.append(quoted(entry.name))
    found = []
    if overriding:
        found.append(f"It takes the place of the built-in {first_few(overriding, 4)}.")
    if shared:
        found.append(
            f"Another pack has {first_few(shared, 4)} too. Both are offered, the earlier with its book or pack."
        )
    if overridden:
        found.append(f"A later pack takes the place of its {first_few(overridden, 4)}.")
    return found + [flaw_text(flaw) for flaw in flaws(game, pack.entries)[:MOST_FAULTS]]


def lacking(pack: Pack) -> str:
    """Says why the pack would be refused on a machine that has no other pack. Empty if it would not be."""
    alone = with_packs(GAMES[pack.game], lambda: [replace(pack, on=True)])
    refused = (flaw for flaw in flaws(alone, pack.entries) if flaw.refused)
    return next((f"It cannot be imported by itself: {flaw_text(flaw)}" for flaw in refused), "")
