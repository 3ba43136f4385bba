"""Makes the choices of a Demon Lord character."""

from collections import Counter
from collections.abc import Mapping, Sequence

from grimsheet.content.npc_chooser import FAVORED, NpcChooser
from grimsheet.core.edits import append, set_option
from grimsheet.core.entry import STARTER
from grimsheet.core.figures import Figures
from grimsheet.core.sheet import Sheet
from grimsheet.core.stat import Basis
from grimsheet.games.demon_lord import edits
from grimsheet.games.demon_lord.character import FITS, Coins, Hero
from grimsheet.games.demon_lord.entries import Ancestry, Gear, Path, Profession, Spell, SpellType, Talent, Tier
from grimsheet.games.demon_lord.levels import increases_granted, placed_talents, talent_group, why_not_path
from grimsheet.games.demon_lord.magic import Learning, extra_spells_path, traditions_of
from grimsheet.games.demon_lord.story import professions_taken
from grimsheet.games.demon_lord.terms import Attribute, Edition
from grimsheet.play.faces import roll_dice
from grimsheet.text.words import fold

ATTRIBUTE_FIELDS = ("ancestry", "size", "increases")
TRADES = 75  # the chance in a hundred that a new character lowers one score to raise another
TRADITIONS = 2  # it keeps to so many while they have spells left


def traits(chooser: NpcChooser) -> Mapping[str, Sequence[str]]:
    return {"edition": [one.label for one in Edition], "ancestry": [one.name for one in chooser.offered(Ancestry)]}


def name_table(character: Hero) -> str:
    return fold(character.ancestry.name) if character.ancestry else "people"


def begin(character: Hero, chooser: NpcChooser) -> Hero:
    if "edition" in chooser.traits:
        character = set_option(character, edition=chooser.traits["edition"])
    copper, silver = sum(roll_dice(2, 6, chooser.random)), sum(roll_dice(character.level, 3, chooser.random))
    return character.but(coins=character.coins.plus(Coins(cp=copper, ss=silver)))


def finish(sheet: Sheet[Hero], chooser: NpcChooser) -> Sheet[Hero]:
    character = _ancestry_and_professions(sheet.character, sheet.figures, chooser)
    for level in range(character.level + 1):
        character = _talent(_increases(_path(character, level, chooser), level, sheet.figures, chooser), level, chooser)
    sheet = sheet.game.evaluate(character)
    for level in range(1, character.level + 1):
        while spell := _spell(sheet, level, chooser):
            sheet = sheet.game.evaluate(edits.learn_spell(sheet, spell, level))
    if character.inventory:
        return sheet
    return chooser.equip(sheet, Gear, lambda item: item.category, edits.pick_up)


def _ancestry_and_professions(character: Hero, figures: Figures, chooser: NpcChooser) -> Hero:
    if character.ancestry is None:
        ancestries = chooser.offered(Ancestry)
        ancestry = chooser.asked("ancestry", ancestries) or chooser.draw(
            ancestries, lambda one: chooser.liking(one) ** 0.7
        )
        character = character.but(ancestry=ancestry)
        if not character.increases and figures["trade"].number and chooser.chance(TRADES):
            lowered = chooser.draw(list(Attribute), lambda one: chooser.rank(one) ** 2 + 0.01)
            character = edits.set_increase(character, 0, lowered, -1)
    for _ in range(figures["professions"].number - professions_taken(character)):
        held = {fold(one.name) for one in character.professions}
        if profession := chooser.pick(one for one in chooser.offered(Profession) if fold(one.name) not in held):
            character = append(character, "professions", profession)
    return character


def _path(character: Hero, level: int, chooser: NpcChooser) -> Hero:
    tier = Tier.at(level)
    if tier is None or character.path(tier):
        return character
    paths = [one for one in chooser.offered(Path) if one.tier in FITS[tier] and not why_not_path(character, tier, one)]
    paths = [one for one in paths if one.tier is tier] or paths
    path = chooser.pick_fitting(paths, lambda one: any(gives.spell_picks for gives in one.levels) == chooser.role.casts)
    return edits.take_path(character, tier, path)


def _increases(character: Hero, level: int, figures: Figures, chooser: NpcChooser) -> Hero:
    spent = sum(character.raised(level, one) for one in Attribute)
    for _ in range(increases_granted(character, figures, level) - spent):
        # Only level 0 may raise a score twice, and none should undo its own trade.
        raisable = [one for one in Attribute if character.raised(level, one) in ((0,) if level else (0, 1, 2))]
        if raisable:
            chosen = chooser.draw(raisable, lambda one: chooser.want(one) ** (1.5 if level else 1))
            character = edits.set_increase(character, level, chosen, character.raised(level, chosen) + 1)
    return character


def _talent(character: Hero, level: int, chooser: NpcChooser) -> Hero:
    if not talent_group(character, level) or placed_talents(character)[level]:
        return character
    talents = [one for one in chooser.offered(Talent) if not edits.why_not_talent(character, level, one)]
    # Power is of no use to one who has no spell picks.
    useful = [one for one in talents if chooser.role.casts or all(effect.stat != "power" for effect in one.effects)]
    return edits.take_talent(character, level, chooser.pick(useful or talents))


def _spell(sheet: Sheet[Hero], level: int, chooser: NpcChooser) -> Spell | None:
    """Draws the next spell to learn at this level, if any can be learned."""
    character, learning = sheet.character, Learning.of(sheet)
    if learning.left(level) <= 0 and learning.extras_left(level) <= 0:
        return None
    known = character.picked(level)
    traditions = traditions_of(known)
    spells = [one for one in chooser.offered(Spell) if one.is_in(character.edition) and not one.granted]
    spells = [one for one in spells if not one.incantation and not learning.why_not(one, level)]
    # The preview only names some spells, and an NPC's card has to say what its spells do.
    spells = [one for one in spells if one.origin == STARTER or one.basis is not Basis.RULING]
    of_known_traditions = [one for one in spells if fold(one.tradition) in traditions]
    if learning.extras_left(level) > 0 and (extras := [one for one in of_known_traditions if one.rank == 0]):
        return chooser.pick(extras)
    if extra_spells_path(character, level):
        # A new tradition brings a second rank 0 spell, so there has to be one.
        rank_0_counts = Counter(fold(one.tradition) for one in spells if one.rank == 0)
        spells = [one for one in spells if fold(one.tradition) in traditions or rank_0_counts[fold(one.tradition)] > 1]
    options = of_known_traditions if of_known_traditions and len(traditions) >= TRADITIONS else spells
    needs_attack = all(one.type is not SpellType.ATTACK for one in known)
    return chooser.draw(options, lambda one: _spell_weight(one, character, needs_attack, chooser)) if options else None


def _spell_weight(spell: Spell, character: Hero, needs_attack: bool, chooser: NpcChooser) -> float:
    tradition = character.tradition(spell.tradition)
    school = FAVORED if chooser.favors(spell.tradition) or spell.is_users_own else 0.2
    attack = FAVORED if needs_attack and spell.type is SpellType.ATTACK else 1
    named = FAVORED / 2 if chooser.favors(spell.name) else 1
    return float(
        school * attack * named * (1 + 3 * spell.rank) ** 2 * (chooser.want(tradition.attribute) if tradition else 0.5)
    )
