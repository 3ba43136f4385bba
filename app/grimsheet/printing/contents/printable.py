"""What is printed about one character: its game's blocks, and those that all games share. Needs no reportlab."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from grimsheet.core.model import story
from grimsheet.core.model.character import Character, NpcType
from grimsheet.core.model.entry import Item
from grimsheet.core.sheets.blocks import (
    Abilities,
    Block,
    Columns,
    Score,
    Scores,
    Space,
    Text,
    Track,
    Tracks,
    flattened,
)
from grimsheet.core.sheets.sheet import Sheet
from grimsheet.core.story_edits import field_of
from grimsheet.frozen import frozen
from grimsheet.printing.contents.items import item_blocks
from grimsheet.printing.contents.starter_marks import StarterMarks, footnote
from grimsheet.printing.options import Layout, PrintOptions
from grimsheet.statblock.sections import GM_NOTES, in_brief, is_empty, sections_of
from grimsheet.statblock.story import JOURNAL
from grimsheet.text.words import dotted, fold, number

# The keys of the sections that only a page has.
PORTRAIT, FREE_SPACE, TRADE, LOOKS, VOICE = "portrait", "free-space", "trade", "looks", "voice"


@frozen
class CardMember:
    """One of the creatures that share a card."""

    name: str  # its number, if it has one
    tracks: tuple[Track, ...]
    note: str = ""


@frozen
class PrintableSheet:
    name: str  # empty on a blank sheet, as is `level`
    game: str
    level: str
    summary: str
    credit: str
    front: tuple[Block | Columns, ...]
    back: tuple[Block, ...] = ()
    key_stats: tuple[Score, ...] = ()
    tags: tuple[str, ...] = ()
    portrait: bytes | None = None
    framed: bool = True  # whether there is a place for a portrait
    free_space: bool = True
    vitals: tuple[Score, ...] = ()  # as in a bestiary: health first, then what an attack must beat
    group: str = ""
    members: tuple[CardMember, ...] = ()  # if it stands for several
    is_party: bool = False  # in an encounter
    level_label: str = "Level"  # or what stands in for a creature's
    has_starters: bool = False  # some names bear the mark of starter content
    npc_type: NpcType | None = None

    @property
    def title(self) -> str:
        return self.name or dotted(self.game, self.summary)

    @property
    def counted_name(self) -> str:
        return f"{len(self.members)} × {self.name}" if self.members else self.name

    @property
    def standing(self) -> str:
        return f"{self.level_label} {self.level}"

    @property
    def footnote(self) -> str:
        return footnote(self.credit, self.has_starters)

    @property
    def blocks(self) -> list[Block]:
        return list(flattened((*self.front, *self.back)))


def shared_credit(printables: Sequence[PrintableSheet]) -> str:
    """Returns the footnote of a page that has all of these."""
    credits = {printable.credit for printable in printables}
    credit = credits.pop() if len(credits) == 1 else "Grimsheet is unofficial. Each game belongs to its makers."
    return footnote(credit, any(printable.has_starters for printable in printables))


def printable_of(sheet: Sheet, options: PrintOptions, companions: str = "") -> PrintableSheet:
    """Returns what is printed about a sheet. `companions` is its line of `companion_lines`."""
    character = sheet.character
    if options.layout is Layout.HANDOUT:
        return handout_of(character, options)
    if options.layout is Layout.ITEMS:
        return item_handouts(character.inventory, sheet, options)
    for_card = options.layout.is_brief or options.layout is Layout.ROSTER
    sections = sections_of(sheet, options.current, for_card, companions, options.journal)
    sheet = sections.sheet
    now = _health_now(sections.blocks) if options.current else ()
    whole = PrintableSheet(
        name=character.title,
        game=sheet.game.title,
        level=sheet.standing[1],
        level_label=sheet.standing[0],
        summary=sheet.summary,
        credit=sheet.game.credit,
        front=sections.front,
        back=sections.back,
        key_stats=tuple(sheet.score(key) for key in sheet.key_stats if key in sheet.stats) + now,
        tags=sections.tags,
        portrait=character.portrait.data if character.portrait else None,
        vitals=tuple(map(sheet.score, sheet.vitals)),
        group=character.group,
        npc_type=character.npc_type,
    )
    return _with_starter_marks(trimmed(whole, options), sheet)


def handout_of(character: Character, options: PrintOptions) -> PrintableSheet:
    """Returns the name, picture, trade, looks and voice, which are all that a handout has a place for."""
    texts = tuple(
        Text(name, field_of(character, name).text, key=key)
        for name, key in ((story.TRADE, TRADE), (story.LOOKS, LOOKS), (story.VOICE, VOICE))
    )
    picture = character.portrait.data if character.portrait else None
    return trimmed(PrintableSheet(character.title, "", "", "", "", texts, portrait=picture), options)


def item_handouts(items: Iterable[Item], sheet: Sheet, options: PrintOptions) -> PrintableSheet:
    """Returns the items' handouts. They take nothing from the sheet but the words of its game."""
    return trimmed(PrintableSheet("", "", "", "", "", item_blocks(items, sheet)), options)


def _health_now(blocks: Sequence[Block]) -> tuple[Score, ...]:
    """Returns the current health as a score, for the roster, which has no boxes."""
    tracks = [track for block in blocks if isinstance(block, Tracks) for track in block.tracks]
    return tuple(Score(f"{track.label} now", number(track.now)) for track in tracks[:1] if track.now is not None)


def _with_room(block: Block) -> Block:
    """Turns a list that is still to be filled into lines to write on."""
    if isinstance(block, Abilities) and block.spare and not block.abilities:
        return Space(block.title, block.spare, key=block.key, aside=block.aside)
    return block


def _with_starter_marks(printable: PrintableSheet, sheet: Sheet) -> PrintableSheet:
    marks = StarterMarks(sheet.character)
    front, back = tuple(map(marks.part, printable.front)), tuple(map(marks.part, printable.back))
    summary = marks.summary(sheet)
    return replace(printable, front=front, back=back, summary=summary, has_starters=marks.used)


def trimmed(printable: PrintableSheet, options: PrintOptions) -> PrintableSheet:
    """Returns the sheet without its empty blocks and the sections that are switched off."""
    off = {fold(name) for name in options.without}

    def kept(blocks: Iterable[Block]) -> tuple[Block, ...]:
        return tuple(block for block in map(_with_room, blocks) if not is_empty(block) and fold(block.key) not in off)

    front: list[Block | Columns] = []
    for part in printable.front:
        if not isinstance(part, Columns):
            front += kept([part])
        elif (left := kept(part.left)) and (right := kept(part.right)):
            front.append(Columns(left, right, part.share))
        else:
            front += kept(part.left + part.right)
    framed = fold(PORTRAIT) not in off
    return replace(
        printable,
        front=tuple(front),
        back=kept(printable.back),
        portrait=printable.portrait if framed else None,
        framed=framed,
        free_space=fold(FREE_SPACE) not in off,
    )


def section_titles(printables: Iterable[PrintableSheet], layout: Layout = Layout.SHEET) -> dict[str, str]:
    """Returns the titles, by key, of these sheets' sections that can be switched off in this layout."""
    free_space = {FREE_SPACE: "Free space"}
    if layout is Layout.ROSTER:
        return free_space
    blocks = [
        block
        for printable in printables
        for block in (in_brief(printable.blocks) if layout.is_brief else printable.blocks)
    ]
    if layout is Layout.SPELLS:
        return {block.key: block.title for block in blocks if isinstance(block, Abilities) and block.cards}
    own = {block.key: block.title for block in blocks if block.key not in ("", GM_NOTES, JOURNAL)}
    if layout is Layout.ITEMS:
        return own
    return {PORTRAIT: "Portrait"} | own | ({} if layout in (Layout.PHONE, Layout.HANDOUT) else free_space)


def section_names(printables: Sequence[PrintableSheet], layout: Layout) -> dict[str, str]:
    """Returns `section_titles` in the page's words. A row of boxes has no heading, so its labels name it."""
    names = {FREE_SPACE: "Ruled lines"}
    for block in (block for printable in printables for block in printable.blocks):
        if isinstance(block, Scores) and not block.headed and layout is not Layout.PHONE:
            name = ", ".join(score.label for score in block.scores)
        elif isinstance(block, Tracks) and not block.headed and layout.is_brief:
            name = ", ".join(track.label for track in block.tracks)
        else:
            name = block.title
        names.setdefault(block.key, name)
    return {key: names.get(key, title) for key, title in section_titles(printables, layout).items()}
