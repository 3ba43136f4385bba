"""The blocks for a character's story, languages, companions and journal."""

from collections.abc import Sequence

from grimsheet.core.model.character import Character
from grimsheet.core.model.companion import Links
from grimsheet.core.model.story import LOOKS, RELIGION, StoryField
from grimsheet.core.sheets.blocks import Abilities, Ability, Block, Space, Text
from grimsheet.core.sheets.sheet import Game, Sheet
from grimsheet.core.story_edits import field_names, field_of, known_languages

STORY, LANGUAGES, COMPANIONS, JOURNAL = "story", "languages", "companions", "journal"
LANGUAGES_LINE = "Languages"  # its name among the fields of a story


def story_blocks(sheet: Sheet, companions: str, for_card: bool) -> tuple[Block, ...]:
    """Only a card asks which fields were rolled, since that needs the game's tables."""
    character = sheet.character
    fields = [field_of(character, name) for name in dict.fromkeys([*field_names(sheet), RELIGION])]
    listed = {(field.name, field.text) for field in fields}
    fields += [field for field in character.story if (field.name, field.text) not in listed]  # a file may repeat a name
    told = [
        Ability(field.name, text=field.text, incidental=for_card and _is_incidental(sheet.game, field))
        for field in fields
        if field.text.strip()
    ]
    languages = ", ".join(known.language.label for known in known_languages(sheet))
    if told and languages:  # one section takes less of the page than two
        told.insert(0, Ability(LANGUAGES_LINE, text=languages))
    return (
        Text("Languages", "" if told else languages, key=LANGUAGES),
        Abilities("Story", tuple(told), key=STORY),
        Text("Companions", companions, key=COMPANIONS),
    )


def _is_incidental(game: Game, field: StoryField) -> bool:
    from grimsheet.content.story_tables import is_rolled

    return field.name != LOOKS and is_rolled(game, field)


def blank_story_blocks(game: Game) -> tuple[Block, ...]:
    fields = game.story.fields
    story = Space("Story", len(fields), key=STORY, aside=", ".join(fields).lower())
    return Space("Languages", 1, key=LANGUAGES), story


def journal_block(character: Character, wanted: bool) -> Abilities:
    entries = (Ability(entry.date or "Undated", text=entry.text) for entry in character.journal if entry.text.strip())
    return Abilities("Journal", tuple(entries) if wanted else (), key=JOURNAL)


def companion_lines(characters: Sequence[Character]) -> dict[str, str]:
    """Returns, by id, what each says of its owner and its companions among these: "Mount of Vex."."""
    by_id = {character.id: character for character in characters if character.id}
    links = Links.of({id: character.companion for id, character in by_id.items()})
    parts: dict[str, list[str]] = {}
    for id, character in by_id.items():
        if character.companion and (owner := links.owner_of(id)):
            parts.setdefault(id, []).insert(0, f"{character.companion.role} of {by_id[owner].title}.")
            parts.setdefault(owner, []).append(f"{character.title} ({character.companion.role.lower()}).")
    return {id: " ".join(lines) for id, lines in parts.items()}
