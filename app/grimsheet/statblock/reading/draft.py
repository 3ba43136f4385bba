"""Collects a creature's fields while its stat block is read. Every reader of stat blocks fills one of these."""

from collections.abc import Sequence

from grimsheet.content.book_text import Found
from grimsheet.core.model.character import NpcType
from grimsheet.core.model.creature import Creature
from grimsheet.core.model.quick import SECTIONS
from grimsheet.core.records.record import LINE_LIMIT
from grimsheet.core.sheets.sheet import Game
from grimsheet.statblock.grammar.entries import NPC_TYPE, Fields, read_entry
from grimsheet.statblock.grammar.numbers import STATED_FIELDS, implied_action, read_numbers, without_cells
from grimsheet.statblock.grammar.scores import WrittenScore
from grimsheet.text.words import dotted, fold, match

MOST_DETAILS = 100
NEARBY_ATTACKS = 20  # how far back a rider looks for the attack that names it


class CreatureDraft:
    def __init__(self, line: int, **fields: object) -> None:
        self.block: Fields = {}  # the fields of its `Quick`
        self.found = Found(Creature, line, fields | {"quick": self.block})
        self._spells: dict[str, Fields] = {}

    def rows(self, section: str) -> list[Fields]:
        """Returns one of the stat block's lists, to read or to add to."""
        rows: list[Fields] = self.block.setdefault(section, [])
        return rows

    def add_score(self, key: str, score: WrittenScore, field: str | None = None) -> None:
        """Adds a stat. `field` takes the words beside it or, if it is the armor, the first of its notes."""
        notes, words = list(score.notes), score.words
        if field == "armor":
            self.block[field] = notes.pop(0) if notes else ""
        elif field:
            self.block[field], words = words, ""
        note = "; ".join(filter(None, (*notes, words)))
        self.rows("stats").append({"stat": key, "value": score.value, "note": note or None})

    def add_rider(self, name: str, text: str) -> None:
        """Gives a rider to the nearest attack that names it, or else to the last attack.

        Attacks above that one which name it in the same words, and have no rider, share it.
        """
        attacks = self.rows("attacks")
        naming = (attack for attack in attacks[:-NEARBY_ATTACKS:-1] if name.casefold() in attack["plus"].casefold())
        nearest = next(naming, attacks[-1])
        alike = [attack for attack in naming if attack["plus"] == nearest["plus"] and not attack.get("riders")]
        for attack in (nearest, *alike):
            attack.setdefault("riders", []).append({"name": name, "text": text})

    def add_entry(self, section: str, name: str, text: str) -> None:
        """Adds a trait or an action. A line that gives the NPC type sets that instead."""
        if fold(name) == fold(NPC_TYPE) and (npc_type := match(text, NpcType)):
            self.found.fields["npc_type"] = npc_type
        else:
            self.rows(section).append({"name": name, "text": text})

    def add_spells(self, spells: Sequence[Fields]) -> None:
        self.rows("spells").extend(spells)
        self._spells |= {fold(spell["name"]): spell for spell in spells}

    def describe_spell(self, line: str, game: Game) -> bool:
        """Reads "Name (numbers): text" into a spell that is already listed. Returns False for any other line.

        A spell whose numbers are stated gets the rest of its action from its text.
        """
        name, facts, text = read_entry(line)
        numbers = read_numbers(facts[0]) if len(facts) == 1 else None
        if facts and numbers is None:  # the brackets belong to its name
            name = f"{name} ({dotted(*facts)})"
        spell = self._spells.pop(fold(name), None) if numbers or text else None
        if spell and numbers:
            implied = implied_action(game, name, text, is_spell=True)
            spell |= {key: value for key, value in implied.items() if key not in (*STATED_FIELDS, "uses", "uses_per")}
        if spell:
            spell |= (numbers or {}) | {"name": name, "text": text}
        return bool(spell)

    def take_cells(self, game: Game) -> None:
        """Reads the numbers that stand after the text of any entry. An ability gets the rest from its text."""
        attacks = self.block.get("attacks", ())
        rows = [row for key in ("abilities", *SECTIONS) for row in self.block.get(key, ())]
        for row in (*rows, *(rider for attack in attacks for rider in attack.get("riders", ()))):
            text, numbers = without_cells(row.get("text", ""))
            if numbers and "reach" in row:
                row |= {key: value for key, value in numbers.items() if value} | {"text": text}
            elif numbers:
                implied = implied_action(game, row["name"], text, is_spell=False)
                row |= {key: value for key, value in implied.items() if key not in STATED_FIELDS}
                row |= numbers | {"text": text}

    def add_detail(self, label: str, text: str) -> None:
        """Adds a labelled line. It ends the description instead if it is too long, or if its label is taken."""
        if not text:
            return
        details = self.rows("details")
        is_taken = len(details) >= MOST_DETAILS or any(fold(detail["name"]) == fold(label) for detail in details)
        if is_taken or max(len(label), len(text)) > LINE_LIMIT:
            self.found.kept.append(f"{label}: {text}")
        else:
            details.append({"name": label, "text": text})

    def keep(self, text: str) -> None:
        """Keeps text that fits no field in the description, and says so."""
        self.found.keep(text, where="description")

    def remark(self, *sentences: str) -> None:
        self.found.remarks += sentences
