"""Finds what follows a hit: the abilities that a creature's attack names, and the situations for a hit."""

from typing import NamedTuple

from grimsheet.core.actions.riders import AFTER_20, AFTER_HIT, riders_named
from grimsheet.core.model.quick import QuickAttack
from grimsheet.core.sheets.ready_action import Offered, ReadyAction
from grimsheet.core.sheets.sheet import Sheet
from grimsheet.play.planning.checks import Verdict
from grimsheet.play.rolls import Settings
from grimsheet.play.ticks import offered_as, ticked_additions

_ON_SUCCESS, _ON_20 = "on a success", "attack roll 20+"  # how the text of a spell or a talent opens what follows a hit


class Rider(NamedTuple):
    name: str
    when: str  # a circumstance that the table judges
    text: str
    action: ReadyAction | None  # None if it has nothing to roll or apply

    @property
    def label(self) -> str:
        return f"{self.name} {self.when}".strip()


def after_hit(sheet: Sheet, attack: ReadyAction, verdict: Verdict, settings: Settings) -> list[Rider]:
    """Returns the riders of an attack whose roll had this verdict, and of what `settings` ticks on it."""
    return [*_of_attack(sheet, attack, verdict), *_of_ticks(sheet, verdict, settings)] if verdict else []


def _of_ticks(sheet: Sheet, verdict: Verdict, settings: Settings) -> list[Rider]:
    openings = (_ON_SUCCESS, _ON_20) if verdict is Verdict.HIGH else (_ON_SUCCESS,)
    return [
        Rider(row.name, "", row.text, row)
        for tick in ticked_additions(sheet, settings)
        for row in offered_as(sheet, Offered.ROW)
        if row.situation and row.is_part_of(tick) and row.situation.words.lower().startswith(openings)
    ]


def _of_attack(sheet: Sheet, attack: ReadyAction, verdict: Verdict) -> list[Rider]:
    if not isinstance(attack.source, QuickAttack):
        return []
    rows = offered_as(sheet, Offered.ROW)
    abilities = {ability.name: ability for ability in sheet.character.typed_in.named_by_attacks}
    abilities |= {rider.name: rider for rider in attack.source.riders}  # two attacks may each have their own Poison
    riders = []
    for note in riders_named(attack.source.plus, tuple(abilities)):
        if verdict is Verdict.HIGH or not note.on_20:
            ability = abilities[note.what]
            usable = [own for own in sheet.actions if own.source == ability and (ability.is_action or own.attacks)]
            usable += [row for row in rows if row.entry == ability]
            riders.append(Rider(ability.name, note.when, ability.text, next(iter(usable), None)))
    openings = (AFTER_HIT, AFTER_20) if verdict is Verdict.HIGH else (AFTER_HIT,)
    own_rows = [(row, row.situation.words) for row in rows if row.situation and row.is_part_of(attack)]
    return riders + [Rider(words, "", row.text, row) for row, words in own_rows if words.startswith(openings)]


def sure_riders(sheet: Sheet, attack: ReadyAction) -> list[tuple[ReadyAction, Verdict]]:
    """Returns the riders that nobody has to judge, choose or pay for, each with the least verdict that it follows."""
    if not isinstance(attack.source, QuickAttack) or " or " in attack.source.plus:
        return []
    on_any_hit, sure = _of_attack(sheet, attack, Verdict.SUCCEEDS), []
    for rider in _of_attack(sheet, attack, Verdict.HIGH):
        action = rider.action
        if action is None or rider.when or action.uses is not None or action.costs or action.attacks or action.kills:
            continue
        if action.situation is None or action.situation.words in (AFTER_HIT, AFTER_20):
            sure.append((action, Verdict.SUCCEEDS if rider in on_any_hit else Verdict.HIGH))
    return sure
