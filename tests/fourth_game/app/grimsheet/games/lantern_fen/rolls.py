"""Every check, attack and save succeeds if a d6 plus a number reaches 6."""

from grimsheet.content.catalog import as_usual
from grimsheet.core.actions.dice import Dice
from grimsheet.core.sheets.ready_action import ReadyAction
from grimsheet.core.sheets.sheet import Sheet
from grimsheet.games.lantern_fen import play
from grimsheet.games.lantern_fen.character import Fenlander
from grimsheet.play.actions import check_roll
from grimsheet.play.fight_rules import FightRules
from grimsheet.play.planning.checks import FightCheck, reaching
from grimsheet.play.rolls import MODIFIER, Roll, Rollable, Settings
from grimsheet.play.solo import SoloAction

FenSheet = Sheet[Fenlander]


def _check(sheet: FenSheet, modifier: int) -> FightCheck:
    return reaching(Dice((6,), modifier), sheet.figures["target"].number)


class FenFight(FightRules[Fenlander]):
    def attack(self, sheet: FenSheet, action: ReadyAction, settings: Settings, target: FenSheet | None) -> FightCheck:
        return _check(sheet, action.to_hit or 0)

    def save(self, target: FenSheet, stat: str, boons: int = 0) -> FightCheck:
        return _check(target, target[stat])


RULES = FenFight(play.gauges, as_usual)


def rollables(sheet: FenSheet) -> list[Rollable]:
    actions = [SoloAction(RULES, sheet, action).rollable() for action in sheet.actions if not action.adds_to]
    return [*(_attribute(sheet, key) for key in sheet.attributes), *actions]


def _attribute(sheet: FenSheet, key: str) -> Rollable:
    stat = sheet.stats[key]

    def make(settings: Settings) -> Roll:
        return check_roll(f"{stat.label} check", _check(sheet, sheet[key] + settings[MODIFIER.key]))

    return Rollable(key, "Checks", stat.label, stat.text, (MODIFIER,), make)
