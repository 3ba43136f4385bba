"""Writes the library and the files that waits.py starts from: waits_inputs.py FOLDER SIZE"""

import sys
from itertools import cycle, islice
from pathlib import Path
from random import Random

from grimsheet.content.bestiary import character_of
from grimsheet.content.catalog import kinds_of, offered
from grimsheet.content.packs import Pack
from grimsheet.core.model.character import PlayedBy
from grimsheet.core.model.creature import Creature
from grimsheet.encounters.campaign import Campaign
from grimsheet.encounters.encounter import Encounter
from grimsheet.files.campaigns import write_campaign_file
from grimsheet.files.exports import export
from grimsheet.files.formats import write_characters
from grimsheet.files.packs import write_pack
from grimsheet.games import GAMES
from grimsheet.generating.npcs import GeneratorOptions, generate
from grimsheet.library.keys import key_of
from grimsheet.library.store import Library
from grimsheet.sharing.outgoing import Outgoing
from grimsheet.statblock.text import stat_blocks
from grimsheet_ui.state.editor import LAST_OPENED

sys.path.append(str(Path(__file__).parent.parent))
from waits_sizes import SIZES

from support.book import random_book
from support.library import saving

SENTENCE = "We crossed the ford at dusk, and the miller would not say who had cut the dam. "
GROWN = ("item", "spell", "skill", "creature")  # the kinds of which a pack has many


def made(game, count, levels, role=""):
    return [draft.sheet.character for draft in generate(GeneratorOptions(game, levels, role), count, Random(7))]


def numbered(records, count):
    return [record.but(name=f"{record.name} {at}") for at, record in enumerate(islice(cycle(records), count))]


def pack_of(game, size):
    kinds = [entry_type for kind, entry_type in kinds_of(game).items() if kind in GROWN]
    entries = [entry for kind in kinds for entry in numbered(offered(game, kind), size.entries // len(kinds))]
    return Pack(game.key, f"Many-{game.key}").holding(entries)


def campaign_of(game, size, npcs):
    """Returns a campaign with its characters and encounters. Its id, and that of its hero, start with the game's."""
    key = game.key
    items = numbered(offered(game, kinds_of(game)["item"]), size.belongings)
    journal = [{"date": f"Day {day}", "text": SENTENCE * 4} for day in range(size.belongings)]
    campaign = Campaign(id=f"{key} campaign", game=key, name=f"Ford-{key}", packs=[f"Many-{key}"], log=journal)
    campaign = campaign.but(stash={"inventory": [item.name for item in items]})
    party = made(game, 4, range(size.level, size.level + 1), "pregens")
    party[0] = party[0].but(inventory=[*party[0].inventory, *items], journal=journal)
    party = [campaign.enrolled(hero.but(id=f"{key} hero {at}"), PlayedBy.PLAYER) for at, hero in enumerate(party)]
    town = [campaign.enrolled(npc.but(id=f"{key} {at}"), PlayedBy.GM) for at, npc in enumerate(npcs[: size.batch])]
    creatures = [character_of(game, creature) for creature in offered(game, Creature)]
    encounters = []
    for at in range(size.encounters):
        encounter = Encounter(id=f"{key} fight {at}", game=key, name=f"Fight-{at}", campaign=campaign.id)
        encounter = encounter.but(party=[hero.id for hero in party])
        for kind in range(2):
            foe = creatures[(at + 4 * kind + 1) % len(creatures)].but(id=f"{key} foe {at} {kind}")
            encounter = encounter.adding(foe, 3 if at else size.foes // 2).holding(foe)
        encounters.append(encounter)
    return campaign, [*party, *town], encounters


def write_files(folder, game, size, outgoing, library):
    party, town = outgoing.characters[:4], outgoing.characters[4:]
    strangers = [npc.but(id=None, campaign=None, name=f"New {npc.name}") for npc in town]
    for suffix in ("json", "csv", "xlsx"):
        write_characters(strangers, folder / f"npcs.{suffix}")
    write_characters([npc.but(notes=SENTENCE) for npc in town], folder / "edited.json")
    write_characters(party, folder / "party.json")
    write_characters(strangers[: size.foes // 10 + 4], folder / "foes.json")
    write_campaign_file(outgoing, folder / "campaign.json")
    write_pack(
        Pack(game.key, "More").holding(numbered(list(outgoing.packs[0].entries), size.entries)), folder / "pack.toml"
    )
    (folder / "foundry").mkdir()
    export(library, Outgoing(strangers), folder / "foundry", for_players=False, to_foundry=True, keep=False)
    (folder / "blocks.txt").write_text(stat_blocks(list(map(game.evaluate, strangers))), encoding="utf-8")
    (folder / "book.txt").write_text(random_book(Random(7), size.entries // 10, "a")[1], encoding="utf-8")


def write_inputs(folder, size):
    folder.mkdir(parents=True)
    with Library(folder / "library.sqlite") as library:
        for game in GAMES.values():
            npcs = numbered(made(game, min(size.batch, 40), range(1, size.level + 1)), size.characters // len(GAMES))
            npcs = [npc.but(group=f"Band {at // 25}") for at, npc in enumerate(npcs)]
            campaign, members, encounters = campaign_of(game, size, npcs)
            others = [npc.but(id=f"{game.key} other {at}") for at, npc in enumerate(npcs[size.batch :])]
            pack = pack_of(game, size)
            library.save(saving(pack, campaign, *members, *encounters, *others))
            for day in range(size.belongings):
                library.history.mark([key_of(members[0])], f"Day {day}")
            if game.key == "demon-lord":
                write_files(folder, game, size, Outgoing(members, [campaign, *encounters], [pack]), library)
                deleted = saving(*(npc.but(id=f"deleted {at}") for at, npc in enumerate(npcs[: size.batch])))
                library.save(deleted)
                library.save(dict.fromkeys(deleted))
        library.remember(LAST_OPENED, "demon-lord hero 1")


if __name__ == "__main__":
    folder = Path(sys.argv[1], sys.argv[2])
    if not folder.exists():
        write_inputs(folder, SIZES[sys.argv[2]])
    with Library(folder / "library.sqlite") as library:
        list(library.refresh_listings())  # after a change to the rules, which the first row would otherwise pay for
