"""What the Export dialog can offer: characters, a campaign, an encounter or a pack, each with its formats."""

from collections.abc import Callable, Sequence
from enum import Enum
from functools import partial

from PySide6.QtWidgets import QWidget

from grimsheet.content.packs import Pack
from grimsheet.encounters.campaign import Campaign
from grimsheet.encounters.encounter import Encounter
from grimsheet.frozen import frozen
from grimsheet.games import GAMES, definition
from grimsheet.sharing.outgoing import Outgoing, of_combatants, whole_campaign
from grimsheet.text.words import counted, first_few
from grimsheet_ui.state.editor import Editor


class Format(Enum):
    CHARACTERS = "Character file", "json"
    EXCEL = "Excel workbook", "xlsx"
    CSV = "CSV", "csv"
    FOUNDRY = "Foundry VTT actors", ""  # a folder of files
    CAMPAIGN = "Campaign file", "json"
    PACK = "Pack", "toml"

    def __init__(self, title: str, suffix: str) -> None:
        self.title, self.suffix = title, suffix


@frozen(eq=False)
class Subject:
    title: str
    file_name: str  # without a suffix
    formats: Sequence[Format]
    # Reads the records, showing progress over the widget. Returns them, and a message about any left out.
    read: Callable[[QWidget], tuple[Outgoing, str]]


def _goes_to_foundry(game: str) -> bool:
    return game in GAMES and definition(GAMES[game]).foundry is not None


def characters(editor: Editor, title: str, ids: Sequence[str]) -> Subject:
    links = editor.records.links
    everyone = links.with_companions(ids)
    is_single = len(links.with_companions(everyone[:1])) == len(everyone)
    formats = [Format.CHARACTERS, Format.EXCEL, Format.CSV]
    if any(map(_goes_to_foundry, {editor.records.listings[id].game for id in everyone})):
        formats.append(Format.FOUNDRY)

    def read(over: QWidget) -> tuple[Outgoing, str]:
        # A companion counts as not asked for even if selected with its owner, or Select All would reveal its stats.
        return Outgoing(editor.records.characters(everyone, over)), editor.records.left_out(everyone)

    return Subject(title, editor.records.called(everyone[:1]) if is_single else "Characters", formats, read)


def campaign(editor: Editor, chosen: Campaign) -> Subject:
    def read(over: QWidget) -> tuple[Outgoing, str]:
        members = [(id, listing.campaign) for id, listing in editor.records.listings.items()]
        encounters, packs = editor.records.documents(Encounter).values(), editor.library.packs.of(chosen.game)
        outgoing = whole_campaign(chosen, members, encounters, packs, partial(editor.records.characters, over=over))
        return outgoing, editor.records.left_out(id for id, its_campaign in members if its_campaign == chosen.id)

    return Subject(f"Campaign: {chosen.title}", chosen.title, [Format.CAMPAIGN], read)


def encounter(editor: Editor, chosen: Encounter) -> list[Subject]:
    """Returns two subjects, everyone in the encounter and its foes alone, or none if Foundry lacks the game."""
    return [_combatants(editor, chosen, with_party) for with_party in (True, False) if _goes_to_foundry(chosen.game)]


def _combatants(editor: Editor, chosen: Encounter, with_party: bool) -> Subject:
    def read(_over: QWidget) -> tuple[Outgoing, str]:
        everyone = [member for member in chosen.combatants(editor.records.readable) if member.is_foe or with_party]
        missing = [member.name for member in everyone if not member.character]
        return of_combatants(everyone), f"Left out: {first_few(missing, 3)}." if missing else ""

    title = f"Encounter: {chosen.title}" + ("" if with_party else ", only the foes")
    return Subject(title, chosen.title, [Format.FOUNDRY], read)


def pack(chosen: Pack) -> Subject:
    return Subject(f"Pack: {chosen.name}", chosen.name, [Format.PACK], lambda _over: (Outgoing(packs=[chosen]), ""))


def everything(
    editor: Editor, selected: Sequence[str], listed: Sequence[str], in_view: Encounter | None
) -> list[Subject]:
    """Returns all that can be exported. What the user is looking at comes first."""
    found = []
    if selected:
        found.append(characters(editor, f"Selected: {editor.records.called(selected)}", selected))
    campaigns = sorted(editor.records.documents(Campaign).values(), key=lambda held: held != editor.in_view.campaign)
    found += [campaign(editor, held) for held in campaigns]
    if listed and len(listed) < len(editor.records.listings) and set(listed) != set(selected):
        found.append(characters(editor, f"Listed in the roster: {counted(len(listed), 'character')}", listed))
    if editor.records.listings:
        title = f"Whole library: {counted(len(editor.records.listings), 'character')}"
        found.append(characters(editor, title, list(editor.records.listings)))
    for held in editor.records.documents(Encounter).values():
        both = encounter(editor, held)
        found = both + found if in_view and held.id == in_view.id else found + both
    return found + [pack(held) for game in GAMES for held in editor.library.packs.of(game)]
