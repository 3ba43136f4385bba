"""What some talents do to their user: they end an affliction, bring castings back, roll a bonus, or risk a d6."""

from dataclasses import replace

from grimsheet.content.catalog import as_usual
from grimsheet.core.actions.action import Period
from grimsheet.core.actions.amounts import dice_in
from grimsheet.core.actions.dice import Faces
from grimsheet.core.model.play_state import Condition
from grimsheet.core.sheets.ready_action import ReadyAction
from grimsheet.games.demon_lord.character import Hero
from grimsheet.games.demon_lord.entries import AnyTalent
from grimsheet.games.demon_lord.play import d20
from grimsheet.games.demon_lord.play.d20 import HeroSheet
from grimsheet.games.demon_lord.play.perils import D6
from grimsheet.play.actions import on_user
from grimsheet.play.counted import spells_of
from grimsheet.play.gauges import begin
from grimsheet.play.planning.checks import Consequence
from grimsheet.play.rolls import Odds, Result, Roll, RollOption, Settings, sentences
from grimsheet.text.words import fold, listed


def options(sheet: HeroSheet, action: ReadyAction) -> tuple[RollOption, ...]:
    return (*_ending_options(sheet, action), *_regaining_options(sheet, action))


def _ending_options(sheet: HeroSheet, action: ReadyAction) -> tuple[RollOption, ...]:
    """An action that can end several afflictions ends one, so there is a choice if the character has more."""
    names = set(map(fold, action.ends))
    held = [condition.name for condition in sheet.character.play.conditions if fold(condition.name) in names]
    return (RollOption("ends", "Ends", held[0], choices={name: name for name in held}),) if len(held) > 1 else ()


def _regaining_options(sheet: HeroSheet, action: ReadyAction) -> tuple[RollOption, ...]:
    """Returns a choice of spell for each casting that the action brings back."""
    if not action.source.regains:
        return ()
    cast = spells_of(sheet)
    spent = [action.name for action in cast if action.uses for _ in range(min(action.used, action.uses, 20))]
    choices = {name: name for name in spent} | {"": "None"}
    first = spent[: min(action.source.regains, 9)]
    if action.situation:  # its words may limit the spells, so the player picks
        first = [""] * len(first)
    return tuple(
        RollOption(f"regain {at}", f"Casting {at + 1}", name, choices=choices) for at, name in enumerate(first)
    )


def payment(sheet: HeroSheet, action: ReadyAction, settings: Settings) -> Consequence:
    """Pays for the action, ends the affliction that was chosen, and brings back the castings that were chosen."""
    if "ends" in settings:
        action = replace(action, ends=(settings["ends"],))
    spells = list(filter(None, (settings[option.key] for option in _regaining_options(sheet, action))))

    def edit(character: Hero) -> Hero:
        character = d20.spend(sheet, action, character)
        for name in spells:
            play = character.play
            character = character.but(play=play.with_used(name, play.times_used(name) - 1, Period.REST))
        return character

    return Consequence(sentences(on_user(action), f"Regains a casting of {listed(spells)}" if spells else ""), edit)


def start_roll(sheet: HeroSheet, action: ReadyAction) -> Roll | None:
    """Returns the roll for how strong and how long what the action starts is, if dice say that."""
    factors = {key: dice for key, amount in action.start_factors.items() if (dice := dice_in(amount))}
    if not factors:
        return None

    def resolve(faces: Faces) -> Result:
        left = iter(faces)
        thrown = {key: tuple(next(left) for _ in dice.terms) for key, dice in factors.items()}
        totals = {key: str(max(dice.total(thrown[key]), int(key == "lasts_times"))) for key, dice in factors.items()}
        condition = action.but(**totals).with_factors().starts
        assert condition is not None
        working = [dice.worked(thrown[key]) for key, dice in factors.items()]
        outcome = condition.describe(sheet.infos).rstrip(".") or condition.label
        return Result(
            outcome, "good", sentences(*working, f"Starts {condition.label}"), lambda hero: begin(hero, condition)
        )

    sides = tuple(side for dice in factors.values() for side in dice.sides)
    return Roll(action.name, sides, resolve, Odds(), verb=f"Roll {listed([dice.text for dice in factors.values()])}")


def odd_d6(sheet: HeroSheet, action: ReadyAction) -> Roll | None:
    """Returns the d6 of a talent that puts a condition on its user when the die is odd."""
    name = action.source.on_odd_d6 if isinstance(action.source, AnyTalent) else ""
    if not name:
        return None
    condition = as_usual(sheet.game, Condition(name=name))

    def resolve(faces: Faces) -> Result:
        if faces[0] % 2:
            return Result(name, "bad", f"Rolled {faces[0]}, which is odd.", lambda hero: begin(hero, condition))
        return Result("No harm", "good", f"Rolled {faces[0]}, which is even.")

    return Roll(action.name, (D6,), resolve, Odds(), verb="Roll the d6")
