"""Makes the choices of a daemon or a hunter."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import TypeVar

from grimsheet.content.npcs.chooser import NpcChooser
from grimsheet.content.npcs.gear import GearRules, equip
from grimsheet.core.records.record import Word
from grimsheet.core.sheets.sheet import Sheet
from grimsheet.core.stats.figures import Figures
from grimsheet.games.daemonia.character import Being, Points
from grimsheet.games.daemonia.entries import Gear, Metamorphosis
from grimsheet.games.daemonia.generator_skills import Learner
from grimsheet.games.daemonia.rules import body, corruption, edits
from grimsheet.games.daemonia.rules.evaluation import budget
from grimsheet.games.daemonia.terms import (
    TIER_LEVELS,
    Attribute,
    Intelligence,
    Kind,
    Pool,
    Size,
    stand_in,
)
from grimsheet.text.errors import GrimsheetError

W = TypeVar("W", bound=Word)

ATTRIBUTE_FIELDS = ("kind", "size", "intelligence", "points", "hunter_attribute")
NEW_METAMORPHOSIS = 40  # the chance in a hundred that a later corruption gives one; a pregen keeps to its own


def traits(chooser: NpcChooser) -> Mapping[str, Sequence[str]]:
    if chooser.favors(Kind.HUNTER):
        return {}
    return {
        "size": [size.label for size in Size],
        "intelligence": [intelligence.label for intelligence in Intelligence],
        "metamorphosis": [metamorphosis.name for metamorphosis in chooser.offered(Metamorphosis)],
    }


def name_table(character: Being) -> str:
    return "beast" if character.is_daemon and character.intelligence is Intelligence.BEAST else character.kind


def begin(character: Being, chooser: NpcChooser) -> Being:
    if character.points:  # its attributes are locked, and its body with them
        return character
    if chooser.favors(Kind.HUNTER):
        return character.but(kind=Kind.HUNTER)
    mind = Intelligence(chooser.traits["intelligence"]) if "intelligence" in chooser.traits else None
    sizes = [option for option in Size if option is not Size.HUMONGOUS or mind in (None, Intelligence.BEAST)]
    size = Size(chooser.traits["size"]) if "size" in chooser.traits else _pick_word(sizes, chooser)
    if size not in sizes:
        raise GrimsheetError("Only a beast can be Humongous.")
    minds = [Intelligence.BEAST] if size is Size.HUMONGOUS else list(Intelligence)
    return character.but(size=size, intelligence=mind or _pick_word(minds, chooser))


def _pick_word(words: Sequence[W], chooser: NpcChooser) -> W:
    return chooser.random.choice([word for word in words if chooser.favors(word)] or words)


def finish(character: Being, chooser: NpcChooser) -> Sheet[Being]:
    """Grows a new character level by level, so that each choice is one that it could have made then.

    Until the end it works on budgets, which are sheets of only the attributes and the pools.
    """
    last, figures = character.level, chooser.figures(character)
    fresh = not (character.points or character.skills or character.spells or character.corruptions)
    levels = range(1, 2) if character.is_untrained else range(1 if fresh else last, last + 1)
    character = _corruptions(character, figures, levels[-1], chooser)
    gains_spent = 0
    for level in levels:
        then = _at_level(character, level)
        gains = len(body.earned_points(then, figures))
        if gains != gains_spent:
            character = _points(budget(chooser.game, then), level if fresh else 1, chooser)
        gains_spent = gains
    if character.level != last:
        character = _at_level(character, last)
    if character.is_untrained:
        return equip(chooser.game.evaluate(character), chooser, GEAR)
    # Skills come last, so that they can suit the attributes and the weapons that it ends with.
    grown: Sheet[Being] = budget(chooser.game, character)
    if not character.inventory and (chooser.role.gear or (chooser.theme and chooser.theme.gear)):
        grown = equip(chooser.game.evaluate(character), chooser, GEAR)
    sheet, learner = grown, Learner(grown, chooser)
    # What it earns just before its highest tier opens is saved for that tier.
    opens = max(level for level in TIER_LEVELS if level <= last)
    for level in levels:
        if level in (1, last) or not opens - 2 <= level < opens:
            if level != sheet.character.level:
                sheet = budget(chooser.game, _at_level(sheet.character, level))
            sheet = learner.spend(sheet, level if fresh else 1)
    return sheet.game.evaluate(sheet.character)


def _at_level(character: Being, level: int) -> Being:
    return character.model_copy(update={"level": level})


def _corruptions(character: Being, figures: Figures, level: int, chooser: NpcChooser) -> Being:
    while stage := next((stage for stage in corruption.path(character, figures) if stage.is_open), None):
        chosen = None
        if stage.level > level:
            break
        if stage.first or (chooser.party is None and chooser.chance(NEW_METAMORPHOSIS)):
            offered = chooser.offered(Metamorphosis)
            options = [option for option in offered if not corruption.why_not_metamorphosis(character, stage, option)]
            unlike_others = chooser.varied(chooser.not_in_party(options) or options)
            chosen = chooser.asked("metamorphosis", options) or chooser.pick(unlike_others)
        if stage.first and chosen is None:
            break
        character = edits.choose_corruption(character, stage, chosen)
    return character


def _points(sheet: Sheet[Being], lowest: int, chooser: NpcChooser) -> Being:
    character, scores = sheet.character, {key: sheet[key] for key in sheet.character.attributes}
    cap = body.cap(character, sheet.figures)
    allowed = [key for key in scores if not body.points_barred(character, key)]
    room = {key: cap - body.bought_score(character, sheet.figures, key) for key in allowed}
    # An NPC's points are spread, since five are all that tells two daemons of one size apart.
    focus = 0.7 if chooser.party is None else 1.3
    bought = Counter[Attribute]()
    for _ in range(sheet[Pool.ATTRIBUTE.left]):
        if not (options := [key for key in allowed if room[key] > bought[key]]):
            break
        chosen = chooser.draw(options, lambda attribute: chooser.want(attribute) ** focus)
        lead = min(options, key=chooser.rank)
        if chooser.rank(lead) == 0 and (scores[lead] < max(scores.values()) or scores[chosen] == scores[lead]):
            chosen = lead
        bought[chosen] += 1
        scores[chosen] += 1
    if lowest == character.level:
        points = [Points(attribute=key, amount=amount, level=lowest) for key, amount in bought.items()]
        character = character.but(points=(*character.points, *points))
    else:
        for key in bought.elements():
            character = edits.spend_point(budget(sheet.game, character), key)
    if character.thinks_as(Intelligence.HIGH_IQ) and character.hunter_attribute is None:
        return character.but(hunter_attribute=max(scores, key=scores.__getitem__))
    return character


def _kind(item: Gear) -> str:
    if item.damage:
        return "melee" if item.range == "melee" else "ranged"
    if item.ammo:
        return "ammo"
    stats = {effect.stat for effect in item.effects}
    if "dr" in stats:
        return "armor"
    return "shield" if "ac" in stats else "gear"


def _can_carry(sheet: Sheet[Being], items: Sequence[Gear]) -> bool:
    room = sheet["max_ammo"] if "max_ammo" in sheet.stats else sheet.figures["ammo"].number
    return sum(item.quantity for item in items if item.is_carried_ammo) <= room


GEAR = GearRules[Being, Gear](
    Gear,
    _kind,
    edits.pick_up,
    lambda sheet, weapon: stand_in(sheet.character.kind, weapon.roll or weapon.attribute or Attribute.STRENGTH),
    _can_carry,
    weapon_attributes=(Attribute.STRENGTH, Attribute.WRATH, Attribute.AGILITY),
    spare_weapons=("Sword", "Dagger"),
    ammo=lambda item: item.shoots,
)
