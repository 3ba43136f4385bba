"""What each picker offers, and the edit that taking it makes."""

from grimsheet.content.catalog import offered
from grimsheet.core.belongings.gear import Category
from grimsheet.core.model import edits as lists
from grimsheet.core.sheets.sheet import Sheet
from grimsheet.games.demon_lord.character import FITS, Hero
from grimsheet.games.demon_lord.entries import Ancestry, Path, Profession, Talent, Tier
from grimsheet.games.demon_lord.items import Gear
from grimsheet.games.demon_lord.print.sheet import ancestry_facts, benefits
from grimsheet.games.demon_lord.rules import edits
from grimsheet.games.demon_lord.rules.gear import gear_facts, why_not_carry
from grimsheet.games.demon_lord.rules.levels import grants, talent_group, why_not_path
from grimsheet.games.demon_lord.rules.magic import Learning, spell_facts
from grimsheet.games.demon_lord.rules.traits import about
from grimsheet.games.demon_lord.spells import Spell
from grimsheet.text.words import dotted, fold
from grimsheet_ui.fields.pickers.offers import Facet, Offer, PickerSource
from grimsheet_ui.games.demon_lord import forms, futures
from grimsheet_ui.state.binding import CharacterBinding, NamedEdit

SPELL_FACETS: list[Facet[Spell]] = [
    Facet("Tradition", lambda spell: spell.tradition),
    Facet("Rank", lambda spell: f"Rank {spell.rank}"),
    Facet("Type", lambda spell: spell.type.label),
]
PATH_FACETS: list[Facet[Path]] = [
    Facet("Tier", lambda path: path.tier.label if path.tier else ""),
    Facet("Type", lambda path: "With magic" if any(gives.spell_picks for gives in path.levels) else "Without magic"),
]


def take_ancestry(ancestry: Ancestry) -> NamedEdit[Hero]:
    return f"Ancestry: {ancestry.name}", lambda character: edits.take_ancestry(character, ancestry)


def ancestries(binding: CharacterBinding[Hero]) -> PickerSource[Hero, Ancestry]:
    def offers(sheet: Sheet[Hero]) -> list[Offer[Ancestry]]:
        return [
            Offer(ancestry, " · ".join(ancestry_facts(sheet, ancestry)), about=about(sheet, ancestry))
            for ancestry in offered(sheet.game, Ancestry)
        ]

    lines = forms.ancestry_lines(binding)
    return PickerSource(
        "an ancestry", Ancestry, offers, take_ancestry, lines, many=False, future=futures.ancestry_future
    )


def professions(binding: CharacterBinding[Hero]) -> PickerSource[Hero, Profession]:
    def offers(sheet: Sheet[Hero]) -> list[Offer[Profession]]:
        held = {fold(profession.name) for profession in sheet.character.professions}
        return [
            Offer(profession, why_not="You have it already." if fold(profession.name) in held else "")
            for profession in offered(sheet.game, Profession)
        ]

    def take(profession: Profession) -> NamedEdit[Hero]:
        return f"Profession: {profession.name}", lambda character: lists.append(character, "professions", profession)

    return PickerSource("professions", Profession, offers, take, forms.plain_lines(binding), sorts_by_damage=False)


def paths(binding: CharacterBinding[Hero], place: Tier) -> PickerSource[Hero, Path]:
    def offer(sheet: Sheet[Hero], path: Path) -> Offer[Path]:
        given = grants(path, place)
        facts = ([] if path.tier is place else ["Second expert path"]) + benefits(sheet, given[0].gives)
        talents = [f"{talent.name} {talent.text}" for gives in path.levels for talent in gives.talents]
        why_not = why_not_path(sheet.character, place, path)
        return Offer(path, " · ".join(facts), why_not, about=" ".join((path.text, *talents)))

    def offers(sheet: Sheet[Hero]) -> list[Offer[Path]]:
        return [offer(sheet, path) for tier in FITS[place] for path in offered(sheet.game, Path) if path.tier is tier]

    def take(path: Path) -> NamedEdit[Hero]:
        return f"{place.label} path: {path.name}", lambda character: edits.take_path(character, place, path)

    return PickerSource(
        f"your {place} path",
        Path,
        offers,
        take,
        forms.path_lines(binding, place),
        many=False,
        facets=PATH_FACETS,
        future=lambda sheet, path: futures.path_future(sheet, path, place),
    )


def talents(binding: CharacterBinding[Hero], level: int) -> PickerSource[Hero, Talent]:
    """Returns the source for a level's talent. Level 0 has no such choice, so a talent taken there is an extra."""

    def offers(sheet: Sheet[Hero]) -> list[Offer[Talent]]:
        return [
            Offer(
                talent,
                dotted(talent.group, talent.ancestry),
                edits.why_not_talent(sheet.character, level, talent),
                about=about(sheet, talent),
            )
            for talent in offered(sheet.game, Talent)
            if talent.is_in(sheet.character.edition)
        ]

    def take(talent: Talent) -> NamedEdit[Hero]:
        if level == 0:
            return f"Talent: {talent.name}", lambda character: edits.add_talent(character, talent)
        return f"Level {level} talent: {talent.name}", lambda character: edits.take_talent(character, level, talent)

    start = {"group": talent_group(binding.character, level)}
    facets = [Facet[Talent]("Group", lambda talent: talent.group)]
    return PickerSource(
        "a talent", Talent, offers, take, forms.talent_lines(binding), many=False, start=start, facets=facets
    )


def _spell(sheet: Sheet[Hero], spell: Spell, why_not: str = "") -> Offer[Spell]:
    return Offer(
        spell, lambda: dotted(spell.line, spell_facts(sheet, spell)), why_not, about=lambda: about(sheet, spell)
    )


def _on_offer(sheet: Sheet[Hero], granted: bool = False) -> list[Spell]:
    """Returns the edition's spells by rank. Those that can only be granted are included only with `granted`."""
    found = [spell for spell in offered(sheet.game, Spell) if spell.is_in(sheet.character.edition)]
    return sorted(
        (spell for spell in found if granted or not spell.granted),
        key=lambda spell: (spell.rank, fold(spell.tradition)),
    )


def granted_spells(binding: CharacterBinding[Hero]) -> PickerSource[Hero, Spell]:
    def offers(sheet: Sheet[Hero]) -> list[Offer[Spell]]:
        held = {fold(spell.name) for spell in sheet.character.known()}
        return [
            _spell(sheet, spell, "You know it already." if fold(spell.name) in held else "")
            for spell in _on_offer(sheet, True)
        ]

    def take(spell: Spell) -> NamedEdit[Hero]:
        return f"Add the granted spell {spell.name}", lambda character: edits.grant_spell(character, spell)

    return PickerSource("granted spells", Spell, offers, take, forms.spell_lines(binding), facets=SPELL_FACETS)


def exchanges(binding: CharacterBinding[Hero], old: Spell) -> PickerSource[Hero, Spell]:
    def offers(sheet: Sheet[Hero]) -> list[Offer[Spell]]:
        learning, held = Learning.of(sheet), {fold(spell.name) for spell in sheet.character.learned()}
        new = [spell for spell in _on_offer(sheet) if fold(spell.name) not in held]
        return [_spell(sheet, spell, learning.why_not_exchange(old, spell, sheet.character.level)) for spell in new]

    def take(spell: Spell) -> NamedEdit[Hero]:
        return f"Exchange {old.name} for {spell.name}", lambda character: edits.exchange_spell(character, old, spell)

    return PickerSource(
        "a spell in exchange", Spell, offers, take, forms.spell_lines(binding), facets=SPELL_FACETS, many=False
    )


def spells(binding: CharacterBinding[Hero], level: int | None = None) -> PickerSource[Hero, Spell]:
    """Returns the source of spells to learn at a level. With no level, each takes the earliest pick that it can."""

    def offers(sheet: Sheet[Hero]) -> list[Offer[Spell]]:
        learning = Learning.of(sheet)
        return [_spell(sheet, spell, learning.why_not(spell, level)) for spell in _on_offer(sheet)]

    def take(spell: Spell) -> NamedEdit[Hero]:
        planned = level is not None and level > binding.character.level
        label = f"Plan {spell.name} for level {level}" if planned else f"Learn {spell.name}"
        return label, lambda character: edits.learn_spell(binding.sheet.game.evaluate(character), spell, level)

    return PickerSource(
        "spells" if level is None else f"spells for level {level}",
        Spell,
        offers,
        take,
        forms.spell_lines(binding),
        facets=SPELL_FACETS,
    )


def incantations(binding: CharacterBinding[Hero]) -> PickerSource[Hero, Spell]:
    def take(spell: Spell) -> NamedEdit[Hero]:
        return f"Add the incantation {spell.name}", lambda character: edits.add_incantation(character, spell)

    def offers(sheet: Sheet[Hero]) -> list[Offer[Spell]]:
        return [_spell(sheet, spell) for spell in _on_offer(sheet)]

    return PickerSource("incantations", Spell, offers, take, forms.spell_lines(binding), facets=SPELL_FACETS)


def gear(binding: CharacterBinding[Hero]) -> PickerSource[Hero, Gear]:
    def offer(sheet: Sheet[Hero], item: Gear) -> Offer[Gear]:
        def facts() -> str:
            return dotted("" if item.category is Category.GEAR else item.category.label, gear_facts(sheet, item))

        return Offer(item, facts, why_not_carry(sheet, item))

    def take(item: Gear) -> NamedEdit[Hero]:
        return f"Add {item.name}", lambda character: edits.pick_up(character, item)

    return PickerSource(
        "gear",
        Gear,
        lambda sheet: [offer(sheet, item) for item in offered(sheet.game, Gear)],
        take,
        forms.gear_lines(binding),
        facets=[Facet("Type", lambda item: item.category.label)],
    )
