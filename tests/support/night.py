"""A campaign as a GM has it the night before the game."""

import io
from functools import partial
from random import Random

from PIL import Image

from grimsheet.core.model.character import PlayedBy
from grimsheet.core.model.portrait import Portrait
from grimsheet.encounters.campaign import Campaign
from grimsheet.encounters.encounter import Encounter
from grimsheet.files.campaigns import write_campaign_file
from grimsheet.generating.npcs import GeneratorOptions, generate
from grimsheet.sharing.outgoing import Outgoing

SILVER_KEY = {"name": "Silver Key", "text": "It is warm, and hums near the crypt.", "gm_notes": "It wakes the abbot."}


def generated(game, count, level, prefix, played_by=PlayedBy.GM, seed=0, **options):
    drafts = generate(
        GeneratorOptions(game, range(level, level + 1), **options), count, Random(len(prefix) + 10 * seed)
    )
    return [
        draft.sheet.character.but(id=f"{prefix}{number}", campaign="c", played_by=played_by)
        for number, draft in enumerate(drafts)
    ]


class Evening:
    """A party of four, a town of twelve, an ambush by minions, and a boss with a guard in a crypt that has loot."""

    def __init__(self, game, town=12, level=3, seed=0):
        made = partial(generated, game, seed=seed)
        self.campaign = Campaign(id="c", game=game.key, name="Ford", notes="Rain all week.", gm_notes="The dam is cut.")
        self.party = [member.but(gm_notes="", tags=()) for member in made(4, level, "pc", played_by=PlayedBy.PLAYER)]
        self.town = made(town, 1, "town", theme="townsfolk")
        self.minions = [minion.but(gm_notes="Paid in tin.") for minion in made(2, level, "minion", role="minion")]
        self.boss = made(1, level, "the boss", role="boss")[0].but(name="Old Grell")
        (self.guard,) = made(1, level, "guard")
        fight = {"game": game.key, "campaign": "c", "party": [member.id for member in self.party]}
        self.ambush = Encounter(id="a", name="Ambush", notes="They wait in the reeds.", **fight)
        self.ambush = self.ambush.adding(self.minions[0], 4).adding(self.minions[1], 2)
        self.crypt = Encounter(id="b", name="Crypt", loot={"inventory": [SILVER_KEY]}, **fight)
        self.crypt = self.crypt.adding(self.boss).adding(self.guard, 2)

    @property
    def characters(self):
        return [*self.party, *self.town, *self.minions, self.boss, self.guard]

    def write(self, path):
        write_campaign_file(Outgoing(self.characters, [self.campaign, self.ambush, self.crypt], []), path)
        return path

    def overfill(self, made):
        """Gives everything a long name and long texts, in words of the `Vocabulary`."""
        self.campaign = self.campaign.but(name=made.exactly(14), notes=made.exactly(500), gm_notes=made.exactly(200))
        self.party = [member.but(name=made.exactly(7)) for member in self.party]
        self.minions = [minion.but(name=made.exactly(6), gm_notes=made.exactly(60)) for minion in self.minions]
        for at, person in enumerate(self.town):
            story = [{"name": name, "text": made.exactly(70)} for name in ("Trade", "Looks", "Voice", "Want")]
            picture = portrait() if at % 2 else None
            self.town[at] = person.but(name=made.exactly(9), story=story, gm_notes=made.exactly(150), portrait=picture)
        items = [{"name": made.exactly(count % 8 + 1), "text": made.exactly(count * 12)} for count in range(1, 13)]
        self.crypt = self.crypt.but(name=made.exactly(12), notes=made.exactly(300), loot={"inventory": items})
        self.ambush = self.ambush.adding(self.minions[0], 50)


def portrait():
    picture = io.BytesIO()
    Image.radial_gradient("L").convert("RGB").save(picture, "JPEG")
    return Portrait(data=picture.getvalue())
