"""Prints the night's packet: a campaign's fights, its other NPCs, and the players' handouts."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import field, replace
from typing import Self

from grimsheet.core.model.character import Character, NpcType, PlayedBy, likely_player
from grimsheet.core.model.entry import Item
from grimsheet.core.records.audience import Audience
from grimsheet.core.records.gm_notes import noted
from grimsheet.core.sheets.blocks import Text
from grimsheet.encounters.campaign import Campaign
from grimsheet.encounters.encounter import Encounter
from grimsheet.encounters.foes_gear import all_loot
from grimsheet.encounters.forecast.summary import Forecast, forecasts, why_not_sides
from grimsheet.encounters.lineup import Lineup
from grimsheet.files.printed_forecast import FIGHTS, ODDS, forecast_blocks, odds
from grimsheet.files.printouts import (
    NO_SECRETS,
    Progress,
    audience_of,
    checked_options,
    encounter_view,
    kinds_for,
    printable_for,
    printable_of_kind,
    printed_party,
    unwatched,
    wording_sheet,
)
from grimsheet.frozen import frozen
from grimsheet.printing.contents.kinds import CreatureKind
from grimsheet.printing.contents.printable import PrintableSheet, handout_of, item_handouts
from grimsheet.printing.document import Pdf, render_pages
from grimsheet.printing.layouts.night import Packet, PrintedFight, night_pages
from grimsheet.printing.options import FORECAST, HANDOUTS, ITEM_HANDOUTS, Layout, PrintOptions
from grimsheet.sharing.view import hidden_from, seen_by
from grimsheet.statblock.sections import GM_NOTES, NOTES
from grimsheet.statblock.story import companion_lines
from grimsheet.text.errors import GrimsheetError

UNTITLED = "The night’s packet"


@frozen
class Night:
    """What a packet is made from. Choose a part of it with `replace`, which keeps the forecasts that were played."""

    campaigns: Sequence[Campaign]  # one, unless it comes from several files or from a plain list of characters
    characters: Sequence[Character]  # all whom the encounters may name
    party: Sequence[Character]
    encounters: Sequence[Encounter]
    npcs: Sequence[Character]  # those who get a card
    sheets: Sequence[Character] = ()  # those of the party whose sheets are handed out, as for a one-shot
    played: dict[str, Forecast] = field(default_factory=dict)  # by the encounter's id

    @classmethod
    def of(
        cls, characters: Sequence[Character], encounters: Sequence[Encounter] = (), campaigns: Sequence[Campaign] = ()
    ) -> Self:
        """Returns every encounter that has foes, with each of the GM's characters who is a foe in none of them."""
        foes = {group.creature for encounter in encounters for group in encounter.foes}
        find = {character.id: character for character in characters}.get
        party: list[Character] = []
        npcs: list[Character] = []
        for character in characters:
            if character.id not in foes:
                (party if likely_player(character, find) is PlayedBy.PLAYER else npcs).append(character)
        return cls(
            campaigns, characters, party, [encounter for encounter in encounters if not is_blank(encounter)], npcs
        )

    @property
    def title(self) -> str:
        return ", ".join(campaign.title for campaign in self.campaigns) or UNTITLED


def is_blank(encounter: Encounter) -> bool:
    """Returns whether a page of the encounter would have nothing but the party."""
    return not (encounter.foes or encounter.notes.strip()) and encounter.loot.is_empty


def make_night_pdf(night: Night, options: PrintOptions, progress: Progress = unwatched) -> Pdf:
    """Prints the packet. `progress` counts steps of about equal length, and not characters.

    It never has an attachment, which would stay in a file that is made by splitting off the handouts.
    """
    if not (night.party or night.encounters or night.npcs):
        raise GrimsheetError("There is nothing to print: no party, encounter or NPC.")
    return _NightPrinter(night, checked_options(options), progress).pdf()


class _NightPrinter:
    def __init__(self, night: Night, options: PrintOptions, progress: Progress) -> None:
        self._night, self._options, self._progress = night, options, progress
        self._audience = audience_of(options)
        self._companions = companion_lines(night.characters)
        self._party: dict[str | None, PrintableSheet] = {}  # each is the same in every fight
        self._lineup: Lineup | None = None  # the last fight's, whose sheets the next one shares
        self._encounters = list(map(self._with_a_party, night.encounters))
        characters = len(night.party) + len(night.npcs) + sum(len(fight.foes) for fight in night.encounters)
        self._done, self._total = 0, 2 * (characters + len(night.encounters) + 1)

    def pdf(self) -> Pdf:
        night, options = self._night, self._options
        campaigns = [seen_by(campaign, self._audience) for campaign in night.campaigns]
        notes = [Text("About the campaign", campaign.notes, key=NOTES) for campaign in campaigns]
        notes += [Text("GM notes", campaign.gm_notes, key=GM_NOTES) for campaign in campaigns]
        npcs = [seen_by(npc, self._audience) for npc in night.npcs]
        packet = Packet(
            title=night.title,
            notes=[block for block in notes if block.text.strip() and block.key not in options.without],
            party=[self._party_member(seen_by(member, self._audience)) for member in night.party],
            odds=() if FORECAST in options.without else ODDS,
            fights=list(map(self._fight, self._encounters)),
            people=list(map(self._printable, kinds_for(npcs, options))),
            handouts=[] if HANDOUTS in options.without else list(self._handouts()),
            items=[] if ITEM_HANDOUTS in options.without else list(map(self._items, self._encounters)),
            sheets=self._sheets(),
        )
        pages = (("", page) for page in night_pages(packet, options))
        pdf = render_pages(pages, options, night.title, None, self._step)
        self._progress(self._total, self._total)
        has_notes = any(noted((*night.campaigns, *night.party, *night.npcs, *night.encounters, *self._foes())))
        if options.gm:
            return replace(pdf, has_gm_notes=has_notes)
        has_secrets = has_notes or any(hidden_from(npc, Audience.OWNER) for npc in night.npcs)
        return replace(pdf, remark=NO_SECRETS if has_secrets else "")

    def _step(self, count: int = 1) -> None:
        self._done = min(self._done + count, self._total - 1)
        self._progress(self._done, self._total)

    def _with_a_party(self, encounter: Encounter) -> Encounter:
        """Sets the whole party against an encounter that names none."""
        ids = [member.id for member in self._night.party if member.id and member.game == encounter.game]
        return encounter if encounter.party else encounter.but(party=ids)

    def _members(self, encounter: Encounter) -> list[Character]:
        ids = set(encounter.character_ids)
        return [character for character in self._night.characters if character.id in ids]

    def _printable(self, kind: CreatureKind) -> PrintableSheet:
        self._step()
        return printable_of_kind(kind, self._options, self._companions.get(kind.characters[0].id or "", ""))

    def _party_member(self, member: Character) -> PrintableSheet:
        if member.id is None or member.id not in self._party:
            self._party[member.id] = self._printable(CreatureKind(member.title, (member,), is_party=True))
        return self._party[member.id]

    def _fight(self, encounter: Encounter) -> PrintedFight:
        members = self._members(encounter)
        shown = encounter_view(encounter, members, replace(self._options, layout=Layout.ENCOUNTER))
        combatants = [
            self._party_member(kind.characters[0]) if kind.is_party else self._printable(kind) for kind in shown.kinds
        ]
        if FORECAST in self._options.without:
            return PrintedFight(shown.scene, combatants, ())
        game = wording_sheet(encounter, members, self._options).game
        lineup = self._lineup = Lineup(encounter, {member.id: member for member in members}.get, game, self._lineup)
        if why_not := why_not_sides(len(lineup.party), len(lineup.foes)):
            scene = replace(shown.scene, opening=(Text("Forecast", why_not),) if lineup.foes else ())
            return PrintedFight(scene, combatants, ("",) * len(ODDS))
        forecast = self._forecast(lineup)
        return PrintedFight(replace(shown.scene, opening=forecast_blocks(forecast, lineup)), combatants, odds(forecast))

    def _forecast(self, lineup: Lineup) -> Forecast:
        played, id = self._night.played, lineup.encounter.id
        if id not in played:
            for figures in forecasts(lineup, FIGHTS):
                if figures.is_done:
                    played[id] = figures
                self._step(0)
        self._step()
        return played[id]

    def _foes(self) -> Iterator[Character]:
        find = {character.id: character for character in self._night.characters}.get
        for encounter in self._encounters:
            yield from filter(None, (group.own or find(group.creature) for group in encounter.foes))

    def _handouts(self) -> Iterable[PrintableSheet]:
        """Returns those of the NPCs and the bosses that have something to show, and of any foe with a portrait."""
        foes = [foe for foe in self._foes() if foe.portrait or foe.npc_type in (NpcType.BOSS, NpcType.COMMONER)]
        npcs = [npc for npc in self._night.npcs if npc.portrait or npc.npc_type is not NpcType.MINION]
        handouts = (handout_of(seen_by(character, Audience.TABLE), self._options) for character in (*npcs, *foes))
        return dict.fromkeys(handout for handout in handouts if handout.portrait or handout.blocks)

    def _sheets(self) -> list[PrintableSheet]:
        """Returns the sheets as they print for their players, whatever the GM's pages hold."""
        options = replace(self._options, layout=Layout.SHEET, gm=False, without=frozenset())
        if not (ids := [member.id for member in self._night.sheets]):
            return []
        views = printed_party(self._night.characters, options).seen_by(audience_of(options))
        companions = companion_lines(views)
        return [printable_for(view, options, companions.get(view.id or "", "")) for view in views if view.id in ids]

    def _items(self, encounter: Encounter) -> PrintableSheet:
        """Returns the handouts of the loot that the GM placed, and of whatever its foes carry that is special."""
        members = self._members(encounter)
        sheet = wording_sheet(encounter, members, self._options)
        loot = seen_by(all_loot(encounter, {member.id: member for member in members}.get, sheet.game), Audience.OWNER)
        placed = {item.name for item in encounter.loot.inventory}
        items = [item for item in loot.inventory if item.name in placed or _is_special(item)]
        return item_handouts(items, sheet, self._options)


def _is_special(item: Item) -> bool:
    return item.is_users_own and bool(item.text or item.effects)
