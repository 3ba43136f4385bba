"""Foundry's items from a character's entries."""

import hashlib
from collections.abc import Iterable

from grimsheet.core.actions import amounts
from grimsheet.core.actions.action import Action
from grimsheet.core.actions.parts import read_hit
from grimsheet.core.belongings.gear import Category
from grimsheet.core.model.entry import Entry, UsableEntry
from grimsheet.core.model.feature import Feature
from grimsheet.core.model.quick import QuickAbility, QuickAttack, QuickSpell
from grimsheet.core.model.story import Language
from grimsheet.core.sheets.sheet import Sheet
from grimsheet.core.sheets.sheet_actions import attack_notes, better_stat, ready
from grimsheet.core.stats.effect import Effect
from grimsheet.core.stats.stat import Op
from grimsheet.foundry.documents import Json
from grimsheet.foundry.html_text import markup, without_tags
from grimsheet.games.demon_lord.character import Hero
from grimsheet.games.demon_lord.entries import AnyTalent
from grimsheet.games.demon_lord.importing.foundry.changes import Change
from grimsheet.games.demon_lord.importing.foundry.layout import (
    ATTACK,
    AVERAGE,
    BOONS,
    DICE,
    IMMUNITY,
    KEYS,
    SCORES,
    TALENT_BONUSES,
    versions,
)
from grimsheet.games.demon_lord.items import Gear
from grimsheet.games.demon_lord.rules.gear import attack_with
from grimsheet.games.demon_lord.rules.levels import is_plain
from grimsheet.games.demon_lord.rules.magic import castings
from grimsheet.games.demon_lord.spells import Spell
from grimsheet.games.demon_lord.terms import describe_in
from grimsheet.statblock.feature_lines import feature_line
from grimsheet.statblock.further_lines import with_further
from grimsheet.text.words import fold

_PROPERTIES = ("finesse", "cumbersome", "reload", "misfire", "thrown")
_STORED_AS_TOTALS = ("insanity", "corruption", "difficulty")
_UNLIMITED_CASTINGS = 99


def bonus_changes(stat: str, amount: int) -> list[Change]:
    if stat in BOONS:
        return [Change(f"{ATTACK}.boons.{key}", f"{amount:+}") for key in BOONS[stat]]
    if stat in DICE:
        return [Change(DICE[stat], f"{amount:+}d6")]
    return [Change(KEYS[stat], f"{amount:+}")] if stat in KEYS and stat not in _STORED_AS_TOTALS else []


def _rollable(amount: str) -> str:
    """Foundry would take "[rank]" for a label of the dice, so such an amount is left to the description."""
    return "" if amounts.names_in(amount) else amount


def _damage_fields(damage: str) -> Json:
    """Returns the first part of the damage with its type, and the further parts as Foundry lists them."""
    parts = read_hit(damage).parts
    if not any(part.source for part in parts):
        return {"damage": amounts.plain(damage)}
    first, *more = [{"damage": amounts.plain(part.amount), "damagetype": part.source} for part in parts]
    return first | {"damagetypes": more}


def _plain(effects: Iterable[Effect]) -> dict[str, int]:
    totals: dict[str, int] = {}
    for effect in filter(is_plain, effects):
        totals[effect.stat] = totals.get(effect.stat, 0) + int(effect.size(1))
    return {stat: amount for stat, amount in totals.items() if amount}


class ItemWriter:
    """Makes one actor's documents. The same character always gets the same ids."""

    def __init__(self, sheet: Sheet[Hero], spent: Hero) -> None:
        """`sheet` is the character at rest, and `spent` the one whose uses are spent."""
        self._sheet, self._character, self._play = sheet, sheet.character, spent.play
        self._ids = 0

    def new_id(self) -> str:
        self._ids += 1
        return hashlib.sha256(f"{self._character.id} {self._character.name} {self._ids}".encode()).hexdigest()[:16]

    def effect(self, name: str, changes: Iterable[Change], **fields: object) -> Json:
        """Returns an effect. Its name loses any tags, since the system puts it into chat cards as HTML."""
        name, listed = without_tags(name), [change.as_json() for change in changes]
        usual = {"_id": self.new_id(), "name": name, "changes": listed, "disabled": False, "transfer": False}
        return usual | {"flags": {}, "_stats": versions()} | fields

    def item(self, kind: str, name: str, text: str, system: Json, changes: Iterable[Change] = ()) -> Json:
        own = list(changes)
        return {
            "_id": self.new_id(),
            "name": name,
            "type": kind,
            "system": {
                "description": markup(text),
                "enrichedDescription": markup(text),
                **system,
            },
            "effects": [self.effect(name, own, transfer=True)] if own else [],
            "flags": {},
            "_stats": versions(),
        }

    def entry(self, kind: str, entry: Entry, system: Json, more: Iterable[Change] = ()) -> Json:
        """Returns the entry as an item. Its constant effects become the item's own."""
        text = describe_in(entry, entry.text, (), self._character.edition, self._sheet.infos)
        text = self._described(entry, text) if isinstance(entry, UsableEntry) else text
        if isinstance(entry, Gear) and entry.notes:
            text = f"{text}\n\n{entry.notes}".strip()
        bonuses = {} if self._character.quick else _plain(entry.effects)
        changes = [change for stat, amount in bonuses.items() for change in bonus_changes(stat, amount)]
        return self.item(kind, entry.name, text, system, [*more, *changes, *immunities(entry.immune or ())])

    def _described(self, source: UsableEntry | QuickAbility | QuickAttack | QuickSpell, text: str) -> str:
        """Adds to the text what Foundry has no field for, unless the text tells of it."""
        action, told = ready(self._sheet, source.name, source, ""), []
        for verb, amount in (("Deals", action.damage), ("On a 20+, adds", action.damage_20), ("Heals", action.heals)):
            names = [name.removeprefix(amounts.OF_TARGET).replace("_", " ") for name in amounts.keys_in(amount)]
            if any(name not in fold(text) for name in names):
                told.append(f"{verb} {amounts.with_unit(amount, 'damage')}.")
        return with_further(self._sheet, source, " ".join(filter(None, (text, *told))))

    def _action(self, name: str, source: Action, roll: str | None = None, takings: int = 1) -> Json:
        action = ready(self._sheet, name, source, "", ranks=takings)
        roll = better_stat(self._sheet, roll or source.roll, source.or_roll)
        fields = {
            "attack": roll.capitalize() if roll in SCORES else "",
            "against": action.against.capitalize() if action.against in (*SCORES, "defense") else "",
            "defense": action.save.capitalize() if action.save in SCORES else "",
            "rollbonus": str(action.to_hit or ""),
            "boonsbanes": "" if action.boons_times else str(action.boons or ""),
            **_damage_fields(_rollable(action.damage)),
            "plus20damage": amounts.plain(_rollable(action.damage_20)),
        }
        uses = {"value": str(self._play.times_used(name)), "max": str(action.uses or "")}
        return {"action": fields, "uses": uses, "healing": {"healing": bool(_rollable(action.heals))}}

    def talent(self, talent: AnyTalent) -> Json:
        """Returns the talent. Its bonuses are its own effect, since the system would add those of `bonuses` again."""
        system = self._action(talent.name, talent) | {"bonuses": dict.fromkeys(TALENT_BONUSES, "")}
        return self.entry(
            "talent", talent, system | {"addtonextroll": False, "groupname": getattr(talent, "group", "")}
        )

    def feature(self, feature: Feature) -> Json:
        """Returns an NPC's feature as a talent. Its effects on the scores are made up with the actor's others."""
        system = self._action(feature.name, feature) | {"bonuses": dict.fromkeys(TALENT_BONUSES, "")}
        text = feature_line(self._sheet, feature).text
        return self.item("talent", feature.name, text, system | {"addtonextroll": False})

    def _spell_fields(self, spell: Spell | QuickSpell, most: int | None) -> Json:
        tradition = self._character.tradition(spell.tradition)
        attribute = tradition.attribute.value if tradition else "intellect"
        system = self._action(spell.name, spell, spell.roll or (attribute if spell.against else None))
        return {
            "action": system["action"],
            "healing": system["healing"],
            "tradition": spell.tradition,
            "attribute": attribute.capitalize(),
            "isDarkMagic": bool(tradition and tradition.dark),
            "castings": {"value": system["uses"]["value"], "max": str(_UNLIMITED_CASTINGS if most is None else most)},
        }

    def spell(self, spell: Spell) -> Json:
        own = ready(self._sheet, spell.name, spell, "").uses
        most = castings(self._sheet, spell) if own is None else own
        row = min(max(self._sheet["power"], 0), 10)
        system: Json = self._spell_fields(spell, most) | {
            "spelltype": spell.type.label,
            "rank": spell.rank,
            "requirements": spell.requirement,
            "target": spell.target,
            "area": spell.area,
            "duration": spell.duration,
            "source": markup(spell.reference),
        }
        usual = self._sheet.game.figures[f"castings_at_power_{row}"].at(spell.rank)
        system["castings"]["ignoreCalculation"] = most != usual and not spell.incantation
        item = self.entry("spell", spell, system)
        if not spell.incantation:
            return item
        return self.item("item", spell.name, "", {"consumabletype": "I", "quantity": 1, "contents": [item]})

    def language(self, language: Language) -> Json:
        return self.item(
            "language", language.name, "", {"speak": True} | dict.fromkeys(("read", "write"), language.written)
        )

    def gear(self, item: Gear) -> list[Json]:
        """Returns the gear as Foundry items. A shield that strikes becomes two."""
        system = {"quantity": item.quantity, "value": item.price, "wear": item.in_use}
        if item.category in (Category.ARMOR, Category.SHIELD):
            halves = [self._armor(item, system)]
            return halves + ([self.item("weapon", item.name, "", system | self._weapon(item))] if item.strikes else [])
        defense = [] if self._character.quick or not item.defense else bonus_changes("defense", item.defense)
        if item.is_weapon:
            return [self.entry("weapon", item, system | self._weapon(item), defense)]
        system |= {"action": self._action(item.name, item)["action"], "autoDestroy": bool(item.consumed)}
        return [self.entry("item", item, system, defense)]

    def _requirement(self, item: Gear, is_waived: bool = False) -> Json:
        by_agility = item.or_agility and self._sheet["agility"] >= self._sheet["strength"]
        if not item.strength or is_waived:
            return {"attribute": "", "minvalue": 0}
        return {"attribute": "Agility" if by_agility else "Strength", "minvalue": item.strength}

    def _armor(self, item: Gear, system: Json) -> Json:
        """Returns an armor item. Foundry adds up all that is worn, so only the piece that counts is marked as worn. A
        creature's Defense is typed.
        """
        is_shield = item.category is Category.SHIELD
        place = "agility" if item.plus_agility else "fixed"
        figures = {"fixed": "", "agility": "", "defense": ""} | {"defense" if is_shield else place: str(item.defense)}
        counts = item is self._character.best(item.category, self._sheet["agility"]) and not self._character.quick
        # Foundry would slow the bearer of too heavy a shield.
        needs = self._requirement(
            item, is_shield and item.too_much_for(self._sheet["strength"], self._sheet["agility"])
        )
        heavy = [Change(KEYS["speed"], "-2", Op.ADD)] if item.heavy and not is_shield else []
        return self.entry(
            "armor", item, system | figures | {"isShield": is_shield, "wear": counts, "requirement": needs}, heavy
        )

    def _weapon(self, item: Gear) -> Json:
        action = self._action(item.name, item, attack_with(self._sheet, item).attribute.value)["action"]
        boons = (item.boons or 0) - (1 if item.cumbersome else 0)
        properties = [key.capitalize() for key in _PROPERTIES if getattr(item, key)]
        properties += ["Reach +1"] if item.reach else []
        properties += [f"Range ({item.range})"] if item.range else []
        grips = {"two": item.two_hands, "off": item.off_hand, "one": True}
        return {
            "action": action | {"against": action["against"] or "Defense", "boonsbanes": str(boons or "")},
            "hands": next(grip.capitalize() for grip, is_so in grips.items() if is_so),
            "properties": ", ".join(properties),
            "requirement": self._requirement(item, self._sheet["weapon_waiver"] > 0),
        }

    def attack(self, attack: QuickAttack) -> Json:
        """Returns the attack as an item. Foundry adds an attribute, so the bonus is the rest of the stat block's
        number.
        """
        sheet = self._sheet
        modifiers = {key: sheet[key] - AVERAGE for key in SCORES if sheet.stats[key].value is not None}
        total = attack.to_hit + modifiers.get(attack.roll or "", 0)
        fitting = [key for key in (attack.roll, "strength", "agility") if key in modifiers]
        roll = next((key for key in fitting if key and modifiers[key] == total), next(iter(fitting), None))
        action = self._action(attack.name, attack, roll)["action"]
        action["rollbonus"] = str(total - modifiers.get(roll or "", 0) or "")
        if attack.save and not (attack.to_hit or attack.roll or attack.against):  # only its target rolls
            action |= {"attack": "", "rollbonus": ""}
        else:
            action["against"] = action["against"] or "Defense"
        system = {"action": action, "properties": attack.reach, "wear": True}
        return self.item("weapon", attack.name, self._described(attack, attack_notes(attack.but(reach=""))), system)

    def ability(self, kind: str, ability: QuickAbility) -> Json:
        system = self._action(ability.name, ability) if kind == "talent" else {}
        if kind == "endoftheround":
            system = {"action": self._action(ability.name, ability)["action"]}
        return self.item(kind, ability.name, self._described(ability, ability.text), system)

    def creature_spell(self, spell: QuickSpell) -> Json:
        system = self._spell_fields(spell, ready(self._sheet, spell.name, spell, "").uses)
        system["castings"]["ignoreCalculation"] = True
        text = self._described(spell, spell.text)
        return self.item("spell", spell.name, text, system | {"spelltype": "Attack" if spell.against else ""})


def immunities(names: Iterable[str]) -> list[Change]:
    return [Change(IMMUNITY, name.lower()) for name in names]
