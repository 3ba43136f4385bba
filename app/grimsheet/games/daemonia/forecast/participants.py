"""A combatant in one simulated fight: its health, its stamina and its conditions."""

from collections.abc import Sequence

from grimsheet.games.daemonia.forecast.profiles import Profile


class Participant:
    __slots__ = (
        "ammo",
        "dr",
        "has_aimed",
        "health",
        "is_foe",
        "is_injured",
        "is_up",
        "lost",
        "mask",
        "most",
        "profile",
        "spent",
        "stamina",
        "stance",
        "standing",
        "struck_in",
        "timers",
        "total",
        "uses",
        "went_down",
    )

    def __init__(self, profile: Profile, standing: "list[Participant]", is_foe: bool) -> None:
        self.profile, self.standing, self.is_foe = profile, standing, is_foe
        self.health, self.most = profile.health.value, profile.health.most or 0
        self.stamina, self.ammo = profile.stamina.value, profile.ammo
        self.is_up, self.went_down = not profile.is_down, profile.is_down
        self.is_injured = profile.minds_injury and self.health * 2 <= self.most
        self.uses, self.spent = dict(profile.uses), profile.spent
        self.timers, self.mask = dict(profile.timers), sum(profile.timers)  # the turns left of each bit, and all bits
        self.has_aimed = True
        # Of the last queue that hurt it: its number, its damage, the DR that it met, and the health that it took.
        self.struck_in = self.total = self.dr = self.lost = 0
        self._refresh()

    @classmethod
    def side(cls, profiles: Sequence[Profile], is_foe: bool) -> "list[Participant]":
        """Returns the participants of one side. They share the list of those who are `standing`."""
        standing: list[Participant] = []
        participants = [cls(profile, standing, is_foe) for profile in profiles]
        standing += [participant for participant in participants if participant.is_up]
        return participants

    def _refresh(self) -> None:
        profile, is_injured = self.profile, self.is_injured
        self.stance = profile.stances[is_injured].get(self.mask) or profile.stance(self.mask, is_injured)

    def hurt(self, damage: int) -> None:
        self.health -= damage
        if self.health <= 0:
            self.health = 0
            if self.is_up:
                self.is_up, self.went_down = False, True
                self.standing.remove(self)
        elif self.profile.minds_injury and not self.is_injured and self.health * 2 <= self.most:
            self.is_injured = True
            self._refresh()

    def heal(self, amount: int) -> None:
        if amount <= 0 or not self.stance.can_heal:
            return
        health = self.health + amount
        self.health = health if health < self.most else self.most
        if not self.is_up and self.health > 0:
            self.is_up = True
            self.standing.append(self)
        if self.is_injured and self.health * 2 > self.most:
            self.is_injured = False
            self._refresh()

    def gain_stamina(self, amount: int) -> None:
        """A loss is negative. Where stamina counts as health, that moves with it."""
        profile, before = self.profile, self.stamina
        after = before + amount
        self.stamina = after = 0 if after < 0 else profile.most_stamina if after > profile.most_stamina else after
        if profile.lends:
            change = after * profile.lends // 100 - before * profile.lends // 100  # as `health_from` gives it
            self.most += change
            self.hurt(-change)

    def spend_use(self, name: str) -> None:
        self.uses[name] -= 1
        if self.uses[name] <= 0:
            self.spent |= {name}

    def begin(self, bit: int, turns: int) -> None:
        """Starts a condition in place of any other of its name, for the longer of their turns."""
        timers, profile = self.timers, self.profile
        if bit in timers:
            if turns > timers[bit]:
                timers[bit] = turns
            return
        name = profile.bits.rivals[bit]
        if name in self.stance.form.immunities:
            return
        if rival := self.mask & profile.bits.named[name]:
            turns = max(turns, timers.pop(rival))
            self.mask ^= rival
        timers[bit] = turns
        self.mask |= bit
        self._refresh()

    def end(self, mask: int) -> None:
        if ended := self.mask & mask:
            self.mask ^= ended
            while ended:  # `bits_in`, without the cost of a generator
                bit = ended & -ended
                del self.timers[bit]
                ended ^= bit
            self._refresh()

    def end_turn(self) -> None:
        stance = self.stance
        if self.is_up:
            form = stance.form
            if form.stamina_regained and self.stamina < self.profile.most_stamina:
                self.gain_stamina(form.stamina_regained)
            if stance.health_regained:
                self.heal(stance.health_regained)
            if stance.damage:
                self.hurt(stance.damage)
        if self.mask:
            timers, mask = {}, self.mask
            for bit, turns in self.timers.items():
                if turns == 1:
                    mask ^= bit
                else:
                    timers[bit] = turns - 1
            self.timers = timers
            if mask != self.mask:
                self.mask = mask
                self._refresh()
