"""`grimsheet calc`: stats and problems, with no library and no display."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from grimsheet.text.errors import GrimsheetError
from grimsheet.text.words import fold, suggestion, tenths
from grimsheet_ui.cli.common import (
    echo_json,
    files_argument,
    json_option,
    pack_option,
    read_all,
    reading_options,
    usual_game_option,
)

if TYPE_CHECKING:
    from grimsheet.core.sheets.sheet import Sheet
    from grimsheet.encounters.worth.first_round import FirstRound
    from grimsheet.games import Games

TYPICAL = "typical"


@click.command()
@files_argument
@click.option(
    "--against",
    metavar="FOE",
    help="Adds the damage dealt and taken in a first round. FOE is a file, a creature’s name, or “typical”.",
)
@json_option
@pack_option
@usual_game_option
@reading_options
def calc(files: tuple[Path, ...], against: str | None, as_json: bool, games: "Games", game: str, encoding: str) -> None:
    """Print the stats and problems of the characters in FILES."""
    from grimsheet.games import evaluate

    sheets = [evaluate(character) for character in read_all(files, games, game, encoding)]
    rounds = [] if against is None else _first_rounds(sheets, against, games, encoding)
    if as_json:
        found = [sheet.as_json() for sheet in sheets]
        for fields, first_round in zip(found, rounds, strict=False):
            fields["against"] = first_round.as_json()
        echo_json(found)
    else:
        reports = [_report(sheet) for sheet in sheets]
        for at, first_round in enumerate(rounds):
            reports[at] += _round_report(first_round)
        click.echo("\n\n".join(reports))


def _first_rounds(sheets: "list[Sheet]", against: str, games: "Games", encoding: str) -> "list[FirstRound]":
    from grimsheet.encounters.worth.first_round import Yardstick
    from grimsheet.encounters.worth.typical import typical_foe

    if fold(against) == TYPICAL and not Path(against).is_file():
        return [Yardstick(typical_foe(sheet)).measure(sheet) for sheet in sheets]
    if not sheets:
        return []
    yardstick = Yardstick(_foe(against, sheets[0].game.key, games, encoding))
    return [yardstick.measure(sheet) for sheet in sheets]


def _foe(against: str, key: str, games: "Games", encoding: str) -> "Sheet":
    """Returns the one character of the file of that name or, if there is no such file, the creature."""
    from grimsheet.content.bestiary import character_of
    from grimsheet.content.catalog import by_name
    from grimsheet.core.model.creature import Creature

    game = games[key]
    if against and Path(against).exists():
        foes = read_all([Path(against)], games, key, encoding)
        if len(foes) != 1:
            raise GrimsheetError(f"{against}: --against takes one foe, and this file has {len(foes)}.")
        return games[foes[0].game].evaluate(foes[0])
    creatures = by_name(game, Creature)
    if fold(against) not in creatures:
        hint = suggestion(against, [TYPICAL, *(creature.name for creature in creatures.values())])
        raise GrimsheetError(f"{against}: there is no such file, and no such creature of {game.title}. {hint}".strip())
    return game.evaluate(character_of(game, creatures[fold(against)]))


def _round_report(first_round: "FirstRound") -> str:
    lines = ["", f"A first round against {first_round.foe}"]
    for name, mean in (("Damage dealt", first_round.dealt), ("Damage taken", first_round.taken)):
        lines.append(f"  {name} {tenths(mean.value):>6}")
        lines += [f"    {step.label} {tenths(step.amount)}: {step.working}" for step in mean.steps]
    lines += [f"  ! Not counted: {phrase}" for phrase in (*first_round.unread_dealt, *first_round.unread_taken)]
    return "\n".join(lines)


def _report(sheet: "Sheet") -> str:
    width = max(len(stat.label) for stat in sheet.stats.values())
    lines = [sheet.character.title, sheet.subtitle]
    for stat in sheet.stats.values():
        steps = "; ".join(f"{step.label} {step.text}" for step in stat.steps)
        lines.append(f"  {stat.label:{width}} {stat.text:>4}   {steps}".rstrip())
    return "\n".join(lines + [f"  ! {problem.message} [{problem.code}]" for problem in sheet.problems])
