"""What an ancestry or a path gives at each of its levels, for the picker to show before it is taken."""

from collections.abc import Iterable

from grimsheet.content.catalog import offered
from grimsheet.core.model.entry import Entry, described
from grimsheet.core.sheets.sheet import Sheet
from grimsheet.games.demon_lord.character import EITHER_PATH_LEVEL, Hero
from grimsheet.games.demon_lord.entries import ANCESTRY, ANCESTRY_LEVEL, Ancestry, FixedTalent, Path, Talent, Tier
from grimsheet.games.demon_lord.print.sheet import ancestry_facts, benefits, level_4_facts
from grimsheet.games.demon_lord.rules import edits
from grimsheet.games.demon_lord.rules.levels import Grant, grants
from grimsheet.games.demon_lord.rules.traits import about, fixed_talent_text
from grimsheet.text.words import counted, dotted, fold, listed
from grimsheet_ui.fields.pickers.offers import Future, Milestone

Abilities = list[tuple[str, str]]


def _given(sheet: Sheet[Hero], owner: Entry, talents: Iterable[FixedTalent], prefix: str = "") -> Abilities:
    return [
        (prefix + talent.name, fixed_talent_text(sheet, owner, talent))
        for talent in talents
        if talent.is_in(sheet.character.edition)
    ]


def _to_choose_from(sheet: Sheet[Hero], group: str, ancestry: Ancestry | None) -> Abilities:
    ancestries = ("", fold(ancestry.name)) if ancestry else ("",)
    return [
        (dotted(f"Option: {talent.name}", "starter content" if talent.is_starter else ""), about(sheet, talent))
        for talent in offered(sheet.game, Talent)
        if fold(talent.group) == fold(group)
        and fold(talent.ancestry) in ancestries
        and talent.is_in(sheet.character.edition)
    ]


def _path_level(sheet: Sheet[Hero], grant: Grant, owner: Entry, note: str = "") -> Milestone:
    gives, gains = grant.gives, benefits(sheet, grant.gives)
    limit = [*gives.traditions, *(["your religion’s traditions"] if gives.by_religion else [])]
    if gives.spell_picks and limit:
        gains[-1] += f" from {listed(limit, 'or')}"
    if increases := grant.increases(sheet.figures):
        gains.insert(0, f"Raise {counted(increases, 'attribute')}")
    abilities = _given(sheet, owner, gives.talents)
    if group := gives.talent_choice:
        gains.append(f"one {group.lower()} talent")
        # A path that offers a group again lists its talents only the first time.
        if gives is next(level for level in grant.path.levels if level.talent_choice == group):
            abilities += _to_choose_from(sheet, group, sheet.character.ancestry)
    title = f"Level {grant.level}{note}"
    return Milestone(str(grant.level), title, dotted(*gains), abilities, grant.level <= sheet.character.level)


def path_future(sheet: Sheet[Hero], path: Path, place: Tier) -> Future:
    milestones = [_path_level(sheet, grant, path) for grant in grants(path, place)]
    if len(path.levels) > len(place.levels):
        either = Grant(EITHER_PATH_LEVEL, path, path.levels[-1])
        milestones.insert(1, _path_level(sheet, either, path, ", in place of your first expert path’s"))
    return Future(about(sheet, path), milestones)


def ancestry_future(sheet: Sheet[Hero], ancestry: Ancestry) -> Future:
    # The levels are worded for one who has this ancestry, since the present one may halve their Health.
    sheet = sheet.game.evaluate(edits.take_ancestry(sheet.character, ancestry))
    abilities = _given(sheet, ancestry, ancestry.talents) + _given(sheet, ancestry, ancestry.forms, "Caste or form: ")
    if ancestry.languages:
        abilities.append(("Languages", f"{listed(ancestry.languages)}."))
    fourth = dotted(*level_4_facts(sheet, ancestry), "one talent or one spell pick")
    effects = [("", described("", ancestry.level_4_effects, sheet.infos))]
    milestones = [
        Milestone("0", "From the start", dotted(*ancestry_facts(sheet, ancestry)), abilities, reached=True),
        Milestone(
            str(ANCESTRY_LEVEL),
            f"Level {ANCESTRY_LEVEL}",
            fourth,
            effects + _to_choose_from(sheet, ANCESTRY, ancestry),
            sheet.character.level >= ANCESTRY_LEVEL,
        ),
    ]
    if path := ancestry.novice_path:
        note = ", in place of a novice path"
        milestones += [_path_level(sheet, grant, ancestry, note) for grant in grants(path, Tier.NOVICE)]
    return Future(about(sheet, ancestry), sorted(milestones, key=lambda milestone: int(milestone.mark)))
