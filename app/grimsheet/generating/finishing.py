"""Fills a character's open choices as the generator would, and leaves alone all that is chosen."""

from random import Random

from grimsheet.content.npcs.chooser import BUILT_IN, Content, NpcChooser
from grimsheet.content.npcs.roles import Role
from grimsheet.core.model.character import Character
from grimsheet.core.sheets.sheet import Sheet
from grimsheet.games import definition
from grimsheet.generating.names import name_table
from grimsheet.generating.stories import with_story
from grimsheet.text.words import fold, match


def fitting_roles(sheet: Sheet, content: Content = BUILT_IN) -> list[Role]:
    """Returns the roles whose attributes the character has, the one that it most resembles first."""
    roles = [role for role in content(sheet.game, Role) if all(match(key, sheet.stats) for key in role.attributes)]
    return sorted(roles, key=lambda role: _likeness(sheet, role), reverse=True)


def _likeness(sheet: Sheet, role: Role) -> tuple[bool, int, float]:
    """Ranks a role for a character: by its tag if it was generated, then by its choices, then by its attributes."""
    summary = fold(sheet.summary)
    scores = [sheet[match(key, sheet.stats) or key] for key in role.attributes[:2]]
    return (
        match(role.name, sheet.character.tags) is not None,
        sum(fold(name) in summary for name in role.favors),
        sum(score / (1 + place) for place, score in enumerate(scores)),
    )


def finish(
    sheet: Sheet, random: Random, content: Content = BUILT_IN, role: Role | None = None, story: bool = True
) -> Character:
    """Fills the open choices that the content on offer can fill. Gives a name, gear and story only where empty."""
    character: Character = sheet.character
    if character.quick:
        return character
    game, generator = sheet.game, definition(sheet.game).generator()
    role = role or fitting_roles(sheet, content)[0]
    sheet = generator.finish(character, NpcChooser(game, role, random, content))
    done: Character = sheet.character
    if not done.name:
        done = done.but(name=name_table(game, generator.name_table(done)).name(random))
    if story and not done.companion:
        done = with_story(sheet, random, done).character
    return done
