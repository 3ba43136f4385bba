"""Reads a built character's stat block as a creature. All games share the writer, and so this reader."""

import re

from grimsheet.content.book_text import Found
from grimsheet.content.catalog import action_reader
from grimsheet.core.actions.action import Period
from grimsheet.core.actions.attack_text import is_reach
from grimsheet.core.model.character import NpcType
from grimsheet.core.sheets.sheet import Game
from grimsheet.statblock.grammar.entries import Fields, read_entry, read_uses
from grimsheet.statblock.grammar.numbers import NUMBER_FIELDS, implied_action, read_boons, read_cells, read_numbers
from grimsheet.statblock.grammar.scores import VALUE, WrittenScore, read_score
from grimsheet.statblock.reading.character_blocks import NOTES, CharacterBlock, TextSection
from grimsheet.statblock.reading.draft import CreatureDraft
from grimsheet.statblock.reading.labels import StatLabels
from grimsheet.text.words import capitalized, dotted, listed, match

_TALENTS = ("Features", "Talents", "Templates", "Skills", "Masteries", "Shared skills", "Hexis powers")
_SPELLS = ("Spells", "Incantations")

_SCORE = re.compile(rf"(?P<label>[^\W\d][^\d|()]{{0,40}}?) (?P<score>(?:{VALUE}|\?)(?: \([^()]*\))?)")
_BUDGET = re.compile(r"[0-9]+ of [0-9]+")
_TWO_HANDS = re.compile(r" \(([^()]{1,80} in two hands)\)$")
_ON_20 = re.compile(r"(?:^|, )20\+: \+(.+)")
_RANGE = re.compile(r"(?:^|, )([a-z]{1,20}) \([0-9]+ yards\)")
_COST = re.compile(r"(?P<cost>[0-9]{1,3}) (?:more )?(?P<cost_of>stamina|health|ammo)\b")
_IMMUNE = re.compile(r"(?:^|\. )Immune to ([a-z, ]{1,200})\.$")
_TRADITION = re.compile(r"(.{1,200}) (?:attack|utility) [0-9]{1,2}")


class CharacterBlockReader:
    def __init__(self, game: Game) -> None:
        self._game, self._labels = game, StatLabels(game)

    def read(self, block: CharacterBlock) -> Found:
        kind, *tags = block.about
        draft = CreatureDraft(block.lines[0], name=block.name, level=block.level)
        draft.block["kind"] = kind
        keys = self._read_scores(draft, " ".join(block.scores))
        attacks: dict[str, Fields] = {}
        for section in block.sections:
            self._read_section(draft, section, keys, attacks)
        if tags and match(tags[0], NpcType):
            draft.found.fields["npc_type"] = tags.pop(0)
        draft.add_detail("Tags", ", ".join(tags))
        return draft.found

    def _read_scores(self, draft: CreatureDraft, text: str) -> dict[str, str]:
        """Reads the scores and the variant, and returns that variant's stats by their labels."""
        written = _SCORE.findall(text)
        labels = {label for label, _ in written}
        variant = draft.found.fields["variant"] = self._labels.variant(labels)
        keys = self._labels.keys[variant]
        for label, words in written:
            score = read_score(words)
            if label not in keys or score is None:
                draft.add_detail(label, words)
                continue
            draft.add_score(keys[label], WrittenScore(score.value))
            if score.notes and score.notes[0].startswith("Size "):  # other notes hold what the rules work out again
                draft.block["size"] = score.notes[0].removeprefix("Size ")
        if unread := _SCORE.sub("", text).strip("| "):
            draft.keep(unread)
        if lacking := [label for label in self._labels.needed[variant] if label not in labels]:
            draft.remark(f"It gives no {listed(lacking, 'or')}, so the usual value stands in.")
        return keys

    def _read_section(
        self, draft: CreatureDraft, section: TextSection, keys: dict[str, str], attacks: dict[str, Fields]
    ) -> None:
        title, entries = section.title, [" ".join(lines) for lines in section.entries]
        if title == NOTES:
            draft.found.fields["text"] = "\n".join(section.lines)
        elif title == "Story" and entries:
            for entry in entries:
                label, _, text = entry.partition(": ")
                draft.add_detail(*((label, text) if text else (title, entry)))
        elif title == "Castings" and entries:
            pass  # Spells gives them again
        elif title in ("Attacks", *_TALENTS, *_SPELLS) and entries:
            draft.add_detail(title, "" if _BUDGET.fullmatch(section.aside) else section.aside)
            for entry in entries:
                if title in _SPELLS:
                    draft.add_spells([self._spell(entry, keys, has_castings=title == "Spells")])
                elif title in _TALENTS:
                    self._read_talent(draft, entry, attacks)
                elif attack := _attack(entry):
                    draft.rows("attacks" if "to_hit" in attack else "special_actions").append(attack)
                    attacks.setdefault(attack["name"], attack)
                else:
                    draft.keep(entry)
        else:
            text = "; ".join(entry.removesuffix(".") for entry in entries) or " ".join(section.lines)
            draft.add_detail(f"{title} ({section.aside})" if section.aside else title, text)
            if title == "In play":
                self._read_tracks(draft, text, keys)
            if title == "Conditions":
                draft.remark("Its numbers are as its conditions left them. Check them.")

    def _read_tracks(self, draft: CreatureDraft, text: str, keys: dict[str, str]) -> None:
        """Reads the stats that only the tracks give, such as Magic Dice."""
        for track in text.split(", "):
            label, _, most = _BUDGET.sub(lambda found: found[0].split()[-1], track[:80]).rpartition(" ")
            if keys.get(label) in self._game.vitals.block.magic and most.isdecimal():
                draft.add_score(keys[label], WrittenScore(int(most)))

    def _entry(self, entry: str, is_spell: bool) -> tuple[Fields, list[str]]:
        """Returns an entry's fields and its remaining facts. Numbers that it states replace those of its text."""
        name, facts, text = read_entry(entry)
        uses, facts = read_uses(facts)
        action = implied_action(self._game, name, text, is_spell)
        if facts and (stated := read_numbers(facts[-1])):
            action = {key: value for key, value in action.items() if key not in NUMBER_FIELDS} | stated
            del facts[-1]
        cost = next((found.groupdict() for fact in facts if (found := _COST.match(fact))), {})
        return action | cost | uses | {"name": name, "text": _sentences(dotted(*facts), text)}, facts

    def _read_talent(self, draft: CreatureDraft, entry: str, attacks: dict[str, Fields]) -> None:
        fields, facts = self._entry(entry, is_spell=False)
        if attack := attacks.pop(fields["name"], None):  # a skill that strikes is written twice
            attack |= {key: fields[key] for key in ("uses", "uses_per", "text") if key in fields}
            return
        has_cost = any(map(_COST.match, facts))
        is_counted = "adds_to" in fields and "effects" in action_reader(self._game)(fields["text"], standing=True)
        if not (has_cost or fields.keys() & {"against", "save", "adds_to", "uses", "expends", "kills"}) or (
            is_counted and not has_cost
        ):
            # "Deals 1d6 more damage" is in its attacks already, and is no attack itself.
            fields = {
                "name": fields["name"],
                "text": fields["text"],
                "damage": "",
                "situations": fields.get("situations"),
            }
        if immune := _IMMUNE.search(fields["text"]):
            draft.block.setdefault("immune", []).extend(re.split(", | and ", immune[1]))
        draft.rows("special_actions" if has_cost and "adds_to" not in fields else "abilities").append(fields)

    def _spell(self, entry: str, keys: dict[str, str], has_castings: bool) -> Fields:
        fields, facts = self._entry(entry, is_spell=True)
        if facts and (tradition := _TRADITION.fullmatch(facts[0])):
            fields["tradition"] = tradition[1]
            if has_castings and fields.get("uses_per") is Period.NEVER:  # castings come back without saying so
                del fields["uses_per"]
        is_stated = fields.get("to_hit") is not None
        for fact in facts if is_stated or fields.get("against") else ():
            label, _, modifier = fact.rpartition(" ")
            if keys.get(label) in self._game.vitals.attributes and (score := read_score(modifier)):
                fields.setdefault("roll", keys[label])
                if is_stated:  # the rules add the attribute's modifier again
                    fields["to_hit"] -= score.value or 0
            elif not is_stated:
                fields["boons"] = (fields.get("boons") or 0) + read_boons(fact)
        return fields


def _attack(entry: str) -> Fields | None:
    """Reads a row of the table of attacks: "Sword: Roll +3, 1 boon, Damage 2d6+2, Properties finesse"."""
    name, *row = re.split(r": (?=Roll |TN |Damage )", entry, maxsplit=1)
    found = read_cells(row[0]) if row else None
    if found is None or not found[1].keys() <= {"Damage", "Properties", "Cost"}:
        return None
    roll, cells = found
    attack: Fields = {"name": name} | roll
    uses, facts = read_uses(cells.get("Damage", "").split(" · "))
    damage, notes = "", []
    for at, fact in enumerate(facts):
        if boons := read_boons(fact):
            attack["boons"] = boons
        elif at == 0 and fact.startswith(("+", "−", "-")):  # added to any weapon's
            notes.append(f"Damage {fact}")
        elif at == 0:
            damage, *notes = _TWO_HANDS.split(fact)
        elif roll and "reach" not in attack:
            attack["reach"] = fact if is_reach(fact) else f"{fact} range"
        else:
            notes.append(fact)
    properties = cells.get("Properties", "")
    if extra := _ON_20.search(properties):
        attack["damage_20"], properties = extra[1], properties[: extra.start()]
    if distance := _RANGE.search(properties):
        attack["reach"] = f"{distance[1]} range"
    if cost := _COST.match(cells.get("Cost", "")):
        attack |= cost.groupdict()
    text = _sentences(*notes, capitalized(properties), f"Costs {cells['Cost']}" if "Cost" in cells else "")
    return attack | uses | {"damage": damage, "text": text}


def _sentences(*parts: str) -> str:
    *first, last = [part for part in parts if part] or [""]
    return " ".join([*(f"{part.removesuffix('.')}." for part in first), last])
