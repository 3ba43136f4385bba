"""A character's ancestry and paths as Foundry's items, with the talents and languages that they give."""

from collections.abc import Iterator

from grimsheet.core.model.story import Language
from grimsheet.core.sheets.sheet import Sheet
from grimsheet.foundry.documents import Json
from grimsheet.foundry.html_text import markup
from grimsheet.games.demon_lord.character import Hero
from grimsheet.games.demon_lord.entries import ANCESTRY_LEVEL, LEVELS, OTHER, Ancestry, Path, Starting, Tier
from grimsheet.games.demon_lord.importing.foundry.layout import ATTRIBUTES, LEVEL_BONUSES, stored_size
from grimsheet.games.demon_lord.importing.foundry.write_items import ItemWriter
from grimsheet.games.demon_lord.rules.levels import grant_at, increases_granted
from grimsheet.games.demon_lord.rules.starting import starting
from grimsheet.games.demon_lord.rules.traits import size_of, talents
from grimsheet.games.demon_lord.terms import Attribute
from grimsheet.text.words import counted

_WAYS = {2: "choosetwo", 3: "choosethree"}


class LevelWriter:
    def __init__(self, sheet: Sheet[Hero], writer: ItemWriter) -> None:
        self._sheet, self._character, self._writer = sheet, sheet.character, writer
        self._current = {id(talent.entry) for talent in talents(sheet)}  # without those that a later level improves
        self._granted: list[tuple[Json, int]] = []  # by the item that is being written, each with its level
        self._placed: set[int] = set()  # the rows of the chosen talents that a level holds

    def items(self) -> Iterator[Json]:
        character = self._character
        if character.ancestry:
            yield from self._with_granted(self._ancestry(character.ancestry))
        for tier in Tier:
            if path := character.path(tier):
                yield from self._with_granted(self._path(path, tier))
        for row, talent in enumerate(character.talents):
            if row not in self._placed and talent.level <= character.level:
                yield self._writer.talent(talent)

    def _with_granted(self, parent: Json) -> Iterator[Json]:
        yield parent
        for item, level in self._granted:
            flags = {"parentItemId": parent["_id"], "nestedItemId": item["_id"], "levelRequired": level}
            yield item | {"flags": {"demonlord": flags}}
        self._granted = []

    def _member(self, item: Json, level: int, is_held: bool = True) -> Json:
        if is_held and level <= self._character.level:
            self._granted.append((item, level))
        return item | {"id": item["_id"], "description": item["system"]["description"], "selected": True}

    def _level(self, level: int, figures: Json) -> Json:
        character, writer = self._character, self._writer
        raised = {key: character.raised(level, Attribute(key)) for key in ATTRIBUTES}
        is_usual = set(raised.values()) <= {0, 1}
        way = _WAYS.get(sum(raised.values()), "") if is_usual else ""
        if not any(raised.values()):
            way = _WAYS.get(increases_granted(character, self._sheet.figures, level) if level else 0, "")
        elif not way:
            way = "fixed"
        fixed = [
            self._member(writer.talent(talent), level, id(talent) in self._current or bool(talent.effects))
            for _, talent in character.fixed_talents(level)
        ]
        rows = [
            row
            for row, talent in enumerate(character.talents)
            if level and talent.level == level and talent.group != OTHER
        ]
        self._placed.update(rows)
        mind = {key: {"value": 0, "formula": "", "immune": False} for key in ("insanity", "corruption")}
        return {
            "level": str(level),
            "attributeSelect": way,
            "attributeSelectIsChooseTwo": way == "choosetwo",
            "attributeSelectIsChooseThree": way == "choosethree",
            "attributeSelectIsFixed": way == "fixed",
            "attributeSelectIsTwoSet": False,
            "attributes": {
                key: {"value": 1 if way in _WAYS.values() else amount, "selected": bool(amount), "immune": False}
                for key, amount in raised.items()
            },
            "characteristics": dict.fromkeys((*LEVEL_BONUSES, "healingRate"), 0) | mind | figures,
            "talents": fixed,
            "talentspick": [self._member(writer.talent(character.talents[row]), level) for row in rows],
            "talentsSelected": [],
            "spells": [],
            "languages": [],
        }

    def _ancestry(self, ancestry: Ancestry) -> Json:
        """Returns the ancestry as an item. The choices of level 0 join its scores, since Foundry counts a stored
        Intellect twice in Perception.
        """
        figures = {key: getattr(ancestry, key) for key in ("health", "perception", "speed", "power")}
        first = self._level(0, figures | {"size": stored_size(size_of(self._sheet))})
        first |= {"attributeSelect": "", "attributeSelectIsFixed": False}
        first |= {"attributeSelectIsChooseTwo": False, "attributeSelectIsChooseThree": False}
        for key in ATTRIBUTES:
            score = starting(self._character, Starting(key)) + self._character.raised(0, Attribute(key))
            first["attributes"][key] |= {"value": score, "selected": False}
        for mind in (Starting.INSANITY, Starting.CORRUPTION):
            first["characteristics"][mind.value]["value"] = starting(self._character, mind)
        languages = [self._writer.language(Language.model_validate(language)) for language in ancestry.languages]
        first["languages"] = [self._member(language, 0) for language in languages]
        later = {"health": ancestry.level_4_health, "defense": ancestry.level_4_defense}
        levels = [first, self._level(ANCESTRY_LEVEL, later)]
        return self._writer.entry("ancestry", ancestry, {"levels": levels})

    def _path(self, path: Path, place: Tier) -> Json:
        """Returns the path as an item, with the levels at which the character gets them, which differ for a second
        expert path.
        """
        levels = []
        for level in LEVELS:
            if Tier.at(level) is place and (grant := grant_at(self._character, level)):
                picks = grant.gives.spell_picks
                magic = f"Make {counted(picks, 'pick')}: a tradition or a spell." if picks else ""
                figures = {key: getattr(grant.gives, key) for key in LEVEL_BONUSES}
                levels.append(self._level(level, figures) | {"magicText": magic, "enrichedMagicText": markup(magic)})
        system = {"type": place.value, "levels": levels, "source": markup(path.reference)}
        is_reached = place.levels[0] <= self._character.level
        return self._writer.entry("path", path if is_reached else path.but(effects=(), immune=None), system)
