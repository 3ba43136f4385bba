"""What can go into a queue."""

from dataclasses import dataclass

from grimsheet.core import dice
from grimsheet.core.dice import MOST_DICE, MOST_SIDES, Dice
from grimsheet.core.effect import Effect
from grimsheet.core.play_state import Condition, clamp_count
from grimsheet.core.record import Word
from grimsheet.core.sheet import Sheet
from grimsheet.games.daemonia import spells, wording
from grimsheet.games.daemonia.bonuses import familiars
from grimsheet.games.daemonia.character import Being
from grimsheet.games.daemonia.entries import Skill, Spell, Use
from grimsheet.games.daemonia.terms import ATTRIBUTES, Attribute, Kind, SkillType, stand_in
from grimsheet.text.words import dotted

WOUNDING = (Use.SLASH, Use.PIERCE, Use.CRUSH)
HOSTILE = (*WOUNDING, Use.BURN, Use.PUSH, Use.SNARE, Use.DAZZLE, Use.DAZE)


class Pace(Word):
    STANDARD = "standard"
    MOVEMENT = "movement"
    EXTRA = "extra"


@dataclass(frozen=True, slots=True)
class Action:
    name: str
    pace: Pace = Pace.STANDARD
    group: str = ""
    text: str = ""
    attribute: Attribute | None = None  # that it rolls with
    to_hit: int | None = None  # a quick NPC's, in place of an attribute
    stamina: int = 0
    health: int = 0
    first_is_free: bool = False
    damage: Dice | None = None
    healing: Dice | None = None
    td: int | None = None  # to resist its effect, before damage and stamina
    begins: Condition | None = None

    @property
    def rolls(self) -> bool:
        return self.attribute is not None or self.to_hit is not None


def standard_actions(sheet: Sheet[Being], familiar: bool = False) -> list[Action]:
    """The character's attacks, its skills that are used rather than just had, and its spells."""
    character = sheet.character
    shared = character.taken(familiar=True)
    if familiar:
        return [_skill(sheet, skill, ranks, True) for skill, ranks in shared.values() if _is_used(skill)]
    known = {key: pair for key, pair in shared.items() if pair[0].type is SkillType.SKILL} | character.taken()
    skills = [_skill(sheet, skill, ranks) for skill, ranks in known.values() if _is_used(skill)]
    typed = [
        Action(one.name, group="Attacks", text=one.text, to_hit=one.to_hit, damage=dice.damage_of(one.damage))
        for one in (character.quick.attacks if character.quick else ())
    ]
    weapons = [
        Action(
            one.name,
            group="Attacks",
            text=wording.gear_facts(one),
            attribute=one.attribute or Attribute.STRENGTH,
            damage=dice.damage_of(one.damage),
        )
        for one in character.weapons
    ]
    attacks = [*typed, *weapons, *(one for one in skills if one.group == "Attacks")]
    return [
        *(attacks or [Action("Attack", group="Attacks", attribute=Attribute.STRENGTH)]),
        *(one for one in skills if one.group != "Attacks"),
        *(_spell(sheet, spell) for spell in character.reached(character.spells)),
    ]


def other_actions(sheet: Sheet[Being], familiar: bool = False) -> list[Action]:
    attributes = ATTRIBUTES[Kind.DAEMON] if familiar else sheet.character.attributes
    return [
        *(Action(name, Pace.MOVEMENT) for name in ("Move", "Climb", "Equip")),
        *(Action(name, Pace.EXTRA) for name in ("Speak", "Drink")),
        *(Action(f"{one.label} check", Pace.EXTRA, attribute=one) for one in attributes),
    ]


def modifier(sheet: Sheet[Being], action: Action, familiar: bool = False) -> int:
    if familiar and action.attribute:
        return wording.familiar_modifier(sheet, action.attribute)
    own = sheet[f"{stand_in(sheet.character.kind, action.attribute)}_modifier"] if action.attribute else action.to_hit
    return (own or 0) + sheet["roll_bonus"]


def _is_used(skill: Skill) -> bool:
    return bool(skill.damage or skill.stamina or skill.health or skill.turns or skill.resisted)


def _skill(sheet: Sheet[Being], skill: Skill, ranks: int, familiar: bool = False) -> Action:
    text, name = wording.skill_text(sheet, skill), familiars(skill.name) if familiar else skill.name
    lasting = Condition(name=name, origin=skill.origin, basis=skill.basis, text=text, turns=skill.turns)
    # What lasts some turns is on its user, and takes no attack roll even if others must resist it.
    needs_roll = skill.damage or (skill.resisted and not skill.turns)
    return Action(
        skill.name,
        group="Attacks" if skill.type is SkillType.BASIC_ATTACK else "Skills",
        text=dotted(wording.skill_facts(sheet, skill, ranks), text),
        attribute=(skill.branch or Attribute.STRENGTH) if needs_roll else None,
        stamina=skill.stamina,
        health=skill.health,
        first_is_free=wording.first_use_is_free(skill, ranks),
        damage=dice.damage_of(skill.damage),
        td=wording.td(sheet, skill) if skill.resisted else None,
        begins=lasting if skill.turns else None,
    )


def _spell(sheet: Sheet[Being], spell: Spell) -> Action:
    figures = sheet.figures

    def amount(*uses: Use) -> int:
        return max(sum(spells.amount(part, figures) for part in spell.parts if part.use in uses), 0)

    def rolled(*uses: Use) -> Dice | None:
        sides = max(min(figures["spell_die"].number, MOST_SIDES), 1)
        return Dice((sides,) * min(amount(*uses), MOST_DICE)) if amount(*uses) else None

    hostile, rule = any(part.use in HOSTILE for part in spell.parts), figures["spell_ward"]
    ward = Condition(
        name=spell.name,
        origin=spell.origin,
        basis=rule.basis,
        effects=(Effect(stat="dr", amount=clamp_count(amount(Use.WARD))),),
        turns=max(figures["spell_rounds"].number, 1),
    )
    return Action(
        spell.name,
        group="Spells",
        text=spells.effect_words(spell.parts, figures),
        attribute=Attribute.INTELLIGENCE if hostile else None,
        stamina=max(spells.stamina(spell, figures), 0),
        damage=rolled(*WOUNDING),
        healing=rolled(Use.HEAL),
        td=sheet["effect_td"] if hostile else None,
        begins=ward if amount(Use.WARD) else None,
    )
