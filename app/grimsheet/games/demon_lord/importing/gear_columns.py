"""Gear from a list, also with the columns of the books' tables: Hands, Properties and Requirement."""

import re
from collections.abc import Sequence
from contextlib import suppress

from grimsheet.core.belongings.gear import Category
from grimsheet.core.model.entry import Entry
from grimsheet.games.demon_lord.items import LEAST_ARMOR, Gear
from grimsheet.spreadsheets.cells import whole
from grimsheet.spreadsheets.content_columns import Cells, ContentColumn, ContentColumns, Several
from grimsheet.spreadsheets.gear_columns import CATEGORY
from grimsheet.spreadsheets.headings import words
from grimsheet.text.lists import split
from grimsheet.text.words import capitalized, fold

_HANDS = {"one": "one", "1": "one", "two": "two", "2": "two", "both": "two", "off": "off"}
_FLAGS = ("finesse", "cumbersome", "reach", "reload", "thrown", "misfire", "heavy")
_NEEDS = re.compile(
    r"(?:requires? )?(?P<stat>str(?:ength)?(?: ?(?:or|/) ?agi(?:lity)?)? ?)?"
    r"(?P<score>[0-9]{1,2})(?:\.0+|\+| or higher)?"
)


def _hands(cell: str) -> Several:
    with suppress(ValueError):
        cell = str(whole(cell))
    found = re.fullmatch(r"(\w+?) ?(?:h|hands?|handed)?", fold(cell[:40]))
    if not found or found[1] not in _HANDS:
        return Several({}, cell)
    return Several({"two_hands": _HANDS[found[1]] == "two", "off_hand": _HANDS[found[1]] == "off"})


def _requirement(cell: str) -> Several:
    with suppress(ValueError):
        return Several({"strength": whole(cell)})
    if not (found := _NEEDS.fullmatch(fold(cell[:80]))):
        return Several({}, cell)
    return Several(
        {"strength": int(found["score"])} | ({"or_agility": "agi" in found["stat"]} if found["stat"] else {})
    )


def _property(text: str) -> Several:
    said = fold(text[:200]).rstrip(".")
    if said in _FLAGS:
        return Several({said: True})
    if found := re.fullmatch(r"reach ?\+? ?([0-9])", said):
        return Several({"reach": True}, "" if found[1] == "1" else text)
    if found := re.fullmatch(r"(?:(thrown),? )?(?:range|(thrown)) ?\(?(short|medium|long|extreme)\)?", said):
        return Several({"range": found[3]} | ({"thrown": True} if found[1] or found[2] else {}))
    if found := re.fullmatch(r"defensive ?\(?\+? ?([0-9])\)?", said):
        return Several({"defense": int(found[1])})
    if "str" in said:
        return _requirement(text)
    return _hands(text) if "hand" in said else Several({}, text)


def read_properties(cell: str) -> Several:
    each = [_property(text) for text in split(cell.replace("|", ","))]
    fields = {key: value for reading in each for key, value in reading.fields.items()}
    return Several(fields, ", ".join(reading.rest for reading in each if reading.rest))


def _defense(cell: str) -> Several:
    if found := re.fullmatch(r"agi(?:lity)?(?: ?\+ ?([0-9]{1,2}))?", fold(cell[:40])):
        return Several({"defense": int(found[1] or 0), "plus_agility": True})
    score = whole(cell)
    return Several({"defense": score} | ({"plus_agility": False} if score >= LEAST_ARMOR else {}))


def _category(cell: str) -> object:
    read = CATEGORY.read(cell)
    return Several({"category": Category.ARMOR, "heavy": True}) if fold(cell).startswith("heavy armo") else read


class _GearColumns(ContentColumns):
    def names(self, name: str, fields: set[str]) -> list[str]:
        """Splits a row's names. The books give weapons of equal figures one row: "Glaive, halberd, or poleaxe"."""
        if " or " not in name or "(" in name or not fields >= {"damage", "hands"}:
            return [name]
        return [capitalized(weapon.strip()) for weapon in re.split(r",? or |,", name) if weapon.strip()]

    def gathered(self, rows: Sequence[Cells], old: Entry | None) -> Cells:
        """Returns the item's fields. The books' tables have no Category, so a new item's figures decide it."""
        fields = super().gathered(rows, old)
        if rows[0].get("category") or (isinstance(old, Gear) and old.category is not Category.GEAR):
            return fields
        defense, is_named_shield = fields.get("defense") or 0, "shield" in words(fields.get("name") or "")
        if fields.get("plus_agility") or defense >= LEAST_ARMOR:
            return fields | {"category": Category.ARMOR}
        if defense and (fields.get("damage") or is_named_shield):
            return fields | {"category": Category.SHIELD}
        if fields.get("damage") and fold(fields.get("range") or "melee") not in ("melee", "reach"):
            return fields | {"category": Category.MELEE if fields.get("thrown") else Category.RANGED}
        return fields | {"category": None}


GEAR_COLUMNS = _GearColumns(
    Gear,
    [
        ContentColumn("category", "Category", _category, CATEGORY.also),
        ContentColumn("defense", "Defense", _defense, ("Defence", "Armor", "Armour")),
        ContentColumn("hands", "Hands", _hands, ("Hand", "Grip")),
        ContentColumn("properties", "Properties", read_properties, ("Property", "Traits")),
        ContentColumn("requirement", "Requirement", _requirement, ("Requires", "Req")),
    ],
    called=("weapon", "armor", "armour", "gear", "equipment"),
)
