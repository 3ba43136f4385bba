"""What happened in a fight, in words for the GM and in words for the players."""

from collections.abc import Iterable

from grimsheet.core.model.character import PlayedBy, likely_player
from grimsheet.encounters.accounts import accounted, costs_text
from grimsheet.encounters.fight import Account
from grimsheet.encounters.lineup import Fighter, Lineup
from grimsheet.frozen import frozen
from grimsheet.play.rolls import sentences
from grimsheet.text.words import counted, first_few

FOES_NAMED = 12


@frozen
class CombatantOutcome:
    """How one combatant came out of the fight."""

    account: Account
    fighter: Fighter | None  # None if it was removed or deleted meanwhile
    is_players: bool

    @property
    def name(self) -> str:
        return self.account.title

    @property
    def is_down(self) -> bool:
        return self.fighter.is_out if self.fighter else self.account.was_last_down

    @property
    def fall(self) -> str:
        """Says whether it went down, as in "went down twice", or is empty."""
        falls = self.account.falls
        if self.fighter and self.fighter.body.is_dead:
            return "died" if falls else "was dead"
        if not falls:
            return "was down" if self.is_down else ""
        times = {1: "", 2: " twice"}.get(falls, f" {falls} times")
        return f"went down{times}" + ("" if self.is_down else " and got up again")

    @property
    def costs(self) -> str:
        return costs_text(self.account)

    @property
    def told(self) -> str:
        return "; ".join(filter(None, (self.fall, self.costs)))


def _by_kind(foes: Iterable[CombatantOutcome]) -> list[str]:
    """Names each foe, or several of one group as "3 × Wightling"."""
    groups: dict[tuple[str, str], list[str]] = {}
    for foe in foes:
        creature, _, number = foe.account.who.rpartition("#")  # see `Foes.key` and `Foes.name_of`
        groups.setdefault((creature, foe.name.removesuffix(f" {number}")), []).append(foe.name)
    return [names[0] if len(names) == 1 else f"{len(names)} × {kind}" for (_, kind), names in groups.items()]


class FightOutcome:
    """Reads a fight that is still under way. Ending it brings uses back and makes the foes whole."""

    def __init__(self, lineup: Lineup) -> None:
        fight = accounted(lineup).fight or lineup.fight
        fighters = {fighter.key: fighter for fighter in lineup.fighters}

        def combatant(account: Account) -> CombatantOutcome:
            fighter = fighters.get(account.who)
            is_players = fighter is not None and likely_player(fighter.character, lineup.find) is PlayedBy.PLAYER
            return CombatantOutcome(account, fighter, is_players and not account.is_foe)

        self._encounter = lineup.encounter
        self.rounds = max(fight.round - fight.is_round_new, 1)
        self.party = [combatant(account) for account in fight.accounts if not account.is_foe]
        self.foes = [combatant(account) for account in fight.accounts if account.is_foe]
        self.is_partly_counted = fight.is_partly_counted or not lineup.fight.accounts

    @property
    def headline(self) -> str:
        """Gives the rounds and how many foes fell. It names nobody, so players may read it."""
        fight, down = f"A fight of {counted(self.rounds, 'round')}", sum(foe.is_down for foe in self.foes)
        if not self.foes:
            return f"{fight}."
        if len(self.foes) == 1:
            return f"{fight} against one foe, who {'fell' if down else 'did not fall'}."
        fallen = {0: "none", len(self.foes): "both" if down == 2 else "all"}.get(down, str(down))
        return f"{fight} against {len(self.foes)} foes, {fallen} of whom fell."

    @property
    def foes_text(self) -> str:
        down = _by_kind(foe for foe in self.foes if foe.is_down)
        standing = _by_kind(foe for foe in self.foes if not foe.is_down)
        groups = (("Foes down", down), ("Still standing", standing))
        return " ".join(f"{lead}: {first_few(names, FOES_NAMED)}." for lead, names in groups if names)

    @property
    def for_the_gm(self) -> str:
        party = [f"{combatant.name} {combatant.told}." for combatant in self.party if combatant.told]
        return "\n".join(filter(None, (sentences(self._encounter.title, self.headline), self.foes_text, *party)))

    @property
    def for_players(self) -> str:
        """Holds no secret: not the encounter's name, and no name of a foe or of another of the GM's characters."""
        falls = [
            f"{combatant.name} {combatant.fall}" for combatant in self.party if combatant.is_players and combatant.fall
        ]
        return sentences(self.headline, *falls)

    @property
    def writers(self) -> list[CombatantOutcome]:
        """Returns those whose journals get an entry: the players' characters, without their companions."""
        return [
            combatant
            for combatant in self.party
            if combatant.is_players and combatant.fighter and not combatant.fighter.character.companion
        ]
