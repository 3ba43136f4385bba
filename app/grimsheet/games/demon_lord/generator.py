"""Makes the choices of a Demon Lord character."""

from collections import Counter
from collections.abc import Mapping, Sequence

from grimsheet.content.npcs.chooser import FAVORED, NpcChooser, preferring
from grimsheet.content.npcs.gear import GearRules, equip, has_slots_for
from grimsheet.content.npcs.roles import Promise
from grimsheet.core.model.edits import set_option
from grimsheet.core.model.entry import STARTER
from grimsheet.core.sheets.sheet import Sheet
from grimsheet.core.stats.figures import Figures
from grimsheet.core.stats.stat import Basis
from grimsheet.games.demon_lord.character import FITS, Hero
from grimsheet.games.demon_lord.entries import Ancestry, FixedTalent, Path, Profession, Starting, Talent, Tier
from grimsheet.games.demon_lord.items import Gear
from grimsheet.games.demon_lord.rule_tables import religions
from grimsheet.games.demon_lord.rules import edits
from grimsheet.games.demon_lord.rules.gear import BODILY, is_too_much, weapon_attribute
from grimsheet.games.demon_lord.rules.levels import (
    increases_granted,
    is_plain,
    placed_talents,
    talent_group,
    why_not_path,
)
from grimsheet.games.demon_lord.rules.magic import Learning, extra_spells_path, traditions_of
from grimsheet.games.demon_lord.rules.starting import next_sides, starting, still_to_roll, with_rolls
from grimsheet.games.demon_lord.rules.story import professions_granted, professions_taken
from grimsheet.games.demon_lord.spells import Spell, SpellType
from grimsheet.games.demon_lord.terms import ATTRIBUTES, Attribute, Edition
from grimsheet.play.faces import throw
from grimsheet.text.words import fold

ATTRIBUTE_FIELDS = ("ancestry", "size", "form", "starting_rolls", "increases")
TRADES = 75  # the chance in a hundred that a new character lowers one score to raise another
TRADITIONS = 2  # it keeps to so many while they have spells left
MENTAL = (Attribute.INTELLECT, Attribute.WILL)


def _can_carry(sheet: Sheet[Hero], items: Sequence[Gear]) -> bool:
    return not is_too_much(items[-1], sheet) and has_slots_for(sheet, items)


GEAR = GearRules[Hero, Gear](
    Gear, lambda item: item.category, edits.pick_up, weapon_attribute, _can_carry, BODILY, ("Spear", "Dagger")
)


def traits(chooser: NpcChooser) -> Mapping[str, Sequence[str]]:
    return {
        "edition": [edition.label for edition in Edition],
        "ancestry": [ancestry.name for ancestry in chooser.offered(Ancestry)],
    }


def name_table(character: Hero) -> str:
    return fold(character.ancestry.name) if character.ancestry else "people"


def begin(character: Hero, chooser: NpcChooser) -> Hero:
    if "edition" in chooser.traits:
        return set_option(character, edition=chooser.traits["edition"])
    return character


def finish(character: Hero, chooser: NpcChooser) -> Sheet[Hero]:
    figures = chooser.figures(character)
    character = _ancestry(character, figures, chooser)
    levels = range(1 if character.is_untrained else character.level + 1)
    for level in levels:
        character = _talent(_increases(_path(character, level, chooser), level, figures, chooser), level, chooser)
    sheet: Sheet[Hero] = chooser.game.evaluate(_religion(_professions(character, figures, chooser), chooser))
    return equip(_spells(sheet, levels, chooser) if sheet["spells_allowed"] else sheet, chooser, GEAR)


def _spells(sheet: Sheet[Hero], levels: range, chooser: NpcChooser) -> Sheet[Hero]:
    """Spends the picks. Only a spell with effects can change the scores, so no other needs an evaluation."""
    learning = Learning.of(sheet)
    edition = sheet.character.edition
    spells = chooser.once(edition, lambda: [spell for spell in chooser.offered(Spell) if _is_for_npcs(spell, edition)])
    for level in levels:
        while spell := _spell(sheet, learning, spells, level, chooser):
            learned = edits.learn_spell(sheet, spell, level)
            sheet = sheet.game.evaluate(learned) if spell.effects else sheet.of(learned)
            learning = Learning.of(sheet) if spell.effects else learning.after(learned)
    return sheet


def _is_for_npcs(spell: Spell, edition: Edition) -> bool:
    # The preview only names some spells, and an NPC's card has to say what its spells do.
    is_described = spell.origin == STARTER or spell.basis is not Basis.RULING
    return is_described and spell.is_in(edition) and not (spell.granted or spell.incantation)


def _score(character: Hero, attribute: Attribute) -> int:
    """Returns the ancestry's score with its form and increases, which is enough to choose another increase."""
    start = starting(character, Starting[attribute.name])
    start += _added(character.chosen_form, attribute) if character.chosen_form else 0
    return start + sum(character.raised(level, attribute) for level in range(character.level + 1))


def _added(form: FixedTalent, attribute: Attribute) -> int:
    return sum(int(effect.size(1)) for effect in form.effects if effect.stat == attribute and is_plain(effect))


def _lagging(character: Hero, chooser: NpcChooser) -> Attribute | None:
    """Returns the role's main attribute if it still needs raising above the others, or None."""
    wanted = sorted(Attribute, key=chooser.rank)
    if not chooser.role.attributes:
        return None
    lead = wanted[0]
    if set(wanted[:2]) == set(MENTAL) and not chooser.promises(Promise.HEALS):  # either has its traditions
        lead = max(wanted[:2], key=lambda key: _score(character, key))
        wanted = list(BODILY)
    score = _score(character, lead)
    return lead if any(_score(character, key) >= score for key in wanted if key is not lead) else None


def _ancestry(character: Hero, figures: Figures, chooser: NpcChooser) -> Hero:
    if character.ancestry:
        return _rolls_and_form(character, chooser)
    ancestries = chooser.offered(Ancestry)
    ancestry = chooser.asked("ancestry", ancestries) or chooser.draw(
        chooser.not_in_party(ancestries) or ancestries, lambda option: chooser.liking(option) ** 0.7
    )
    character = _rolls_and_form(edits.take_ancestry(character, ancestry), chooser)
    if character.increases or not figures["trade"].number or not chooser.chance(TRADES):
        return character
    # It keeps the score that its weapon will roll with.
    arm = max(BODILY, key=lambda key: (-chooser.rank(key), _score(character, key)))
    spare = preferring([key for key in Attribute if key is not arm], chooser.rank)
    return edits.set_increase(character, 0, chooser.draw(spare, lambda key: chooser.rank(key) ** 2 + 0.01), -1)


def _rolls_and_form(character: Hero, chooser: NpcChooser) -> Hero:
    if still_to_roll(character):
        character = with_rolls(character, throw(next_sides(character), chooser.random))
    if character.ancestry is None or not character.lacks_form:
        return character

    def weight(form: FixedTalent) -> float:
        return 1 + max(sum(_added(form, key) * chooser.want(key) for key in Attribute), 0)

    return character.but(form=chooser.draw(character.ancestry.forms, weight).name)


def _professions(character: Hero, figures: Figures, chooser: NpcChooser) -> Hero:
    held = list(character.professions)
    for _ in range(professions_granted(character, figures) - professions_taken(character)):
        if profession := chooser.pick_skill(chooser.offered(Profession), held):
            held.append(profession)
    return character.but(professions=held)


def _religion(character: Hero, chooser: NpcChooser) -> Hero:
    """Gives a priest a religion before any spells, since it limits them. It must have spells of several traditions."""
    path = character.path(Tier.NOVICE)
    if character.religion or character.spells or not (path and any(gives.by_religion for gives in path.levels)):
        return character
    offered = {spell.tradition for spell in chooser.offered(Spell) if spell.is_in(character.edition)}
    options = [name for name, traditions in religions().items() if len(offered.intersection(traditions)) > 1]
    return character.but(religion=chooser.random.choice(options)) if options else character


def _path(character: Hero, level: int, chooser: NpcChooser) -> Hero:
    tier = Tier.at(level)
    if tier is None or character.path(tier):
        return character
    paths = [
        option
        for option in chooser.offered(Path)
        if option.tier in FITS[tier] and not why_not_path(character, tier, option)
    ]
    paths = [option for option in paths if option.tier is tier] or paths
    path = chooser.pick_fitting(
        paths, lambda option: any(gives.spell_picks for gives in option.levels) == chooser.role.wants_spells
    )
    return edits.take_path(character, tier, path)


def _increases(character: Hero, level: int, figures: Figures, chooser: NpcChooser) -> Hero:
    granted = increases_granted(character, figures, level)
    for _ in range(granted - sum(character.raised(level, key) for key in ATTRIBUTES)):
        # Only level 0 may raise a score twice, and none should undo its own trade.
        raisable = [key for key in Attribute if character.raised(level, key) in ((0,) if level else (0, 1, 2))]
        if raisable:
            chosen = _lagging(character, chooser)
            if chosen is None or chosen not in raisable:
                chosen = chooser.draw(raisable, lambda key: chooser.want(key) ** (1.5 if level else 1))
            character = edits.set_increase(character, level, chosen, character.raised(level, chosen) + 1)
    return character


def _talent(character: Hero, level: int, chooser: NpcChooser) -> Hero:
    group = fold(talent_group(character, level))
    if not group or placed_talents(character)[level]:
        return character
    of_group = (talent for talent in chooser.offered(Talent) if fold(talent.group) == group)
    talents = [talent for talent in of_group if not edits.why_not_talent(character, level, talent)]
    # Power is of no use to one who has no spell picks.
    useful = [
        talent
        for talent in talents
        if chooser.role.wants_spells or all(effect.stat != "power" for effect in talent.effects)
    ]
    return edits.take_talent(character, level, chooser.pick(useful or talents))


def _spell(
    sheet: Sheet[Hero], learning: Learning, offered: Sequence[Spell], level: int, chooser: NpcChooser
) -> Spell | None:
    """Draws the next spell to learn at this level, if any can be learned."""
    character = sheet.character
    if learning.left(level) <= 0 and learning.extras_left(level) <= 0:
        return None
    known = character.picked(level)
    traditions = traditions_of(known)
    # `why_not` decides, but is too slow to ask of a whole catalog.
    power = learning.power[level]
    near = (
        spell for spell in offered if not spell.rank or (spell.rank <= power and fold(spell.tradition) in traditions)
    )
    spells = [spell for spell in near if not learning.why_not(spell, level)]
    of_known_traditions = [spell for spell in spells if fold(spell.tradition) in traditions]
    if learning.extras_left(level) > 0 and (extras := [spell for spell in of_known_traditions if spell.rank == 0]):
        return chooser.pick(extras)
    if extra_spells_path(character, level):
        # A new tradition brings a second rank 0 spell, so there has to be one.
        rank_0_counts = Counter(fold(spell.tradition) for spell in spells if spell.rank == 0)
        spells = [
            spell for spell in spells if fold(spell.tradition) in traditions or rank_0_counts[fold(spell.tradition)] > 1
        ]
    if chooser.promises(Promise.HEALS) and not any(map(_heals_others, known)):
        spells = preferring(spells, _heals_others)
    best = max(sheet[key] for key in MENTAL)
    options = preferring(
        spells,
        lambda spell: (tradition := character.tradition(spell.tradition)) is None or sheet[tradition.attribute] >= best,
        lambda spell: len(traditions) < TRADITIONS or fold(spell.tradition) in traditions,
    )
    options = chooser.varied(options)
    needs_attack = all(spell.type is not SpellType.ATTACK for spell in known)
    return (
        chooser.draw(options, lambda spell: _spell_weight(spell, character, needs_attack, chooser)) if options else None
    )


def _heals_others(spell: Spell) -> bool:
    return bool(spell.heals) and not spell.damage


def _spell_weight(spell: Spell, character: Hero, needs_attack: bool, chooser: NpcChooser) -> float:
    tradition = character.tradition(spell.tradition)
    school = FAVORED if chooser.favors(spell.tradition) or spell.is_users_own else 0.2
    themed = 4 if chooser.is_of_theme(spell.tradition) else 1
    attack = FAVORED if needs_attack and spell.type is SpellType.ATTACK else 1
    named = FAVORED / 2 if chooser.favors(spell.name) else 1
    return float(
        school
        * themed
        * attack
        * named
        * (1 + 3 * spell.rank) ** 2
        * (chooser.want(tradition.attribute) if tradition else 0.5)
    )
