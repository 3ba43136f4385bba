"""Reads back a creature's stat block, for a game that has no reader of its own books."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from grimsheet.content.book_text import Found, Passage, TextLine
from grimsheet.content.catalog import action_reader
from grimsheet.content.text_lines import titled
from grimsheet.core.actions.attack_text import attack_fields
from grimsheet.core.model.quick import SECTIONS
from grimsheet.core.sheets.sheet import Game
from grimsheet.statblock.creature_lines import NOTE_LABELS
from grimsheet.statblock.grammar.entries import GEAR, read_gear, read_spells
from grimsheet.statblock.grammar.scores import VALUE, read_score
from grimsheet.statblock.reading.draft import CreatureDraft
from grimsheet.statblock.reading.labels import StatLabels
from grimsheet.text.words import fold

_TOP = re.compile(r"(?P<name>[^a-z]{1,200}) LEVEL (?P<level>[0-9]{1,2})")
_SIZE = re.compile(r"Size:? (?P<size>[0-9½¼/]+(?: (?:or|to) (?:[0-9½¼/]+|larger|smaller))?|\S+) ?(?P<kind>.*)")
_NOTE_FIELDS = {label: field for field, label in NOTE_LABELS.items()} | {"Immune": "immune"}
_NOTE = re.compile(rf"(?P<label>{'|'.join(_NOTE_FIELDS)}):? (?P<text>.+)")
_AFTER_A_HIT = (
    "save",
    "save_halves",
    "inflicts",
    "also_inflicts",
    "lasts",
    "heals",
    "cost",
    "cost_of",
    "uses",
    "uses_per",
)


class StatBlockReader:
    RUNNING_HEADS: Sequence[str] = ()
    AWAITS_NUMBER = re.compile("")  # they have no page numbers

    def __init__(self, game: Game) -> None:
        self._game, self._labels = game, StatLabels(game)
        self._keys = {label: key for keys in reversed(self._labels.keys.values()) for label, key in keys.items()}
        labels = "|".join(map(re.escape, sorted(self._keys, key=len, reverse=True)))
        self._stat = re.compile(rf"(?:^|[;,] )(?P<label>{labels}) (?P<value>{VALUE})(?=$|[;,]| \()")
        self._sections = {fold(game.vitals.block.title(key)): key for key in SECTIONS}

    def read(self, lines: Sequence[TextLine]) -> Iterator[Found | Passage]:
        tops = {at: top for at, line in enumerate(lines) if (top := _TOP.fullmatch(line.text))}
        tops = {at: top for at, top in tops.items() if self._has_its_stats(lines[at + 1 : at + 6])}
        # A description comes before the top line, under the name.
        starts = [
            next((at for at in range(last + 1, top) if lines[at].text.upper() == tops[top]["name"]), top)
            for last, top in pairwise([-1, *tops])
        ]
        if before := lines[: starts[0] if starts else len(lines)]:
            yield before
        for (start, end), (at, top) in zip(pairwise([*starts, len(lines)]), tops.items(), strict=True):
            name = lines[start].text if start < at else titled(top["name"])
            text = "\n".join(line.text for line in lines[start + 1 : at])
            variant = self._labels.variant(self._labels_in(lines[at + 1 : end]))
            draft = CreatureDraft(lines[at].number, name=name, level=top["level"], text=text, variant=variant)
            self._read_block(draft, lines[at + 1 : end])
            draft.take_cells(self._game)
            yield draft.found

    def _labels_in(self, lines: Sequence[TextLine]) -> set[str]:
        texts = [line.text[:1000] for line in lines if self._stat.match(line.text)]
        return {stat["label"] for text in texts for stat in self._stat.finditer(text)}

    def _has_its_stats(self, lines: Sequence[TextLine]) -> bool:
        return {self._keys[label] for label in self._labels_in(lines)}.issuperset(self._game.vitals.stats[:2])

    def _read_block(self, draft: CreatureDraft, lines: Sequence[TextLine]) -> None:
        section = ""
        for at, line in enumerate(lines):
            text = line.text
            if text.isupper() and fold(text) in self._sections:
                section = self._sections[fold(text)]
            elif section in ("", "spells") and self._stat.match(text):
                self._read_stats(draft, text)
            elif section == "spells":
                if not draft.describe_spell(text, self._game):
                    draft.add_spells(read_spells(text))
            elif section == "attacks":
                self._read_attack(draft, text)
            elif not at and (":" not in text or text.startswith("Size: ")):
                size = _SIZE.fullmatch(text)
                draft.block |= size.groupdict() if size else {"kind": text}
            elif not section and (note := _NOTE.fullmatch(text)) and _NOTE_FIELDS[note["label"]] not in draft.block:
                draft.block[_NOTE_FIELDS[note["label"]]] = note["text"]
            else:
                self._read_named(draft, section, text)

    def _read_stats(self, draft: CreatureDraft, line: str) -> None:
        stats = list(self._stat.finditer(line))
        for stat, end in zip(stats, [*(later.start() for later in stats[1:]), len(line)], strict=True):
            key = self._keys[stat["label"]]
            if score := read_score(line[stat.start("value") : end]):
                draft.add_score(key, score, self._game.vitals.block.notes.get(key))
            else:
                draft.keep(line[stat.start("label") : end])

    def _read_attack(self, draft: CreatureDraft, line: str) -> None:
        label, (name, colon, text) = self._game.vitals.to_hit, line.partition(": ")
        plain = line.replace(f": {label} ", " ", 1) if text.startswith(f"{label} ") else line
        attack = attack_fields(plain.replace(f" {label} ", " ", 1))
        if attack and ":" not in attack["name"]:
            said = action_reader(self._game)(attack["text"])
            draft.rows("attacks").append(attack | {key: said[key] for key in _AFTER_A_HIT if key in said})
        elif draft.rows("attacks") and colon:
            draft.add_rider(name, text)
        else:
            self._read_named(draft, "special_attacks", line)

    def _read_named(self, draft: CreatureDraft, section: str, line: str) -> None:
        name, colon, text = line.partition(": ")
        # In Markdown, only a capital after a name in bold has given it a colon.
        details = self._game.vitals.block.details
        if detail := next((label for label in details if not colon and line.startswith(f"{label} ")), ""):
            name, colon, text = detail, ":", line.removeprefix(detail).strip()
        if not section and name == GEAR:
            draft.found.fields["gear"] = read_gear(text)
        elif len(name) > 80 or (not colon and name.endswith(".")):
            draft.keep(line)
        elif not section and name in details:
            draft.add_detail(name, text)
        else:
            draft.add_entry(section or "abilities", name.rstrip(":"), text)
