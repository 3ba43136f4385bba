"""`grimsheet generate`: random NPCs, written to a file."""

import re
import sys
from pathlib import Path
from typing import TYPE_CHECKING

import click
from click.core import ParameterSource

from grimsheet.text.words import counted, quoted
from grimsheet_ui.cli.common import game_named, output_option, pack_option, pack_rules

if TYPE_CHECKING:
    from grimsheet.games import Games

COUNT_LIMIT = 50_000  # as many as a character file holds
LONG = 200  # NPCs that are worth a progress bar


def _levels(ctx: click.Context, option: click.Parameter, typed: str) -> range:
    found = re.fullmatch(r"\s*(\d{1,4})\s*(?:(?:-|–|\.\.|to)\s*(\d{1,4})\s*)?", typed)
    if found is None:
        raise click.BadParameter(f"{quoted(typed)} is neither a level nor a range such as 2-4.")
    least, most = sorted((int(found[1]), int(found[2] or found[1])))
    return range(least, most + 1)


def _traits(ctx: click.Context, option: click.Parameter, typed: tuple[str, ...]) -> dict[str, str]:
    for setting in typed:
        if "=" not in setting:
            raise click.BadParameter(f"{quoted(setting)} needs the form TRAIT=CHOICE, such as size=smoll.")
    return dict(setting.split("=", 1) for setting in typed)


@click.command()
@click.argument("game")
@click.option("--count", type=click.IntRange(1, COUNT_LIMIT), default=1, help="How many. By default 1, or 4 pregens.")
@click.option("--level", "levels", default="1", callback=_levels, help="A level, or a range such as 2-4.")
@click.option("--seed", type=int, help="The same seed gives the same NPCs. One is chosen and shown if none is given.")
@click.option(
    "--role",
    default="",
    help="Such as brute, caster, commoner, minion or boss, or pregens for a party of players’ characters. "
    "A mixed band if none is given.",
)
@click.option("--theme", default="", help="Such as townsfolk, bandits, cultists, town-watch or nobles.")
@click.option(
    "--with",
    "traits",
    multiple=True,
    callback=_traits,
    metavar="TRAIT=CHOICE",
    help="Such as class=knight, ancestry=orc, edition=released, size=smoll or metamorphosis=accumbra.",
)
@click.option("--group", default="", help="The roster group that they belong to.")
@output_option
@pack_option
def generate(
    game: str,
    count: int,
    levels: range,
    seed: int | None,
    role: str,
    theme: str,
    traits: dict[str, str],
    group: str,
    output: Path,
    games: "Games",
) -> None:
    """Write legal, finished NPCs or pregens of GAME to a character file, or to a .csv or .xlsx table."""
    from random import Random

    from grimsheet.core.records.record import LINE_LIMIT
    from grimsheet.files.formats import write_characters
    from grimsheet.generating import npcs
    from grimsheet.generating.pregens import PARTY_SIZE
    from grimsheet.generating.promises import notices

    with_packs = games[game_named(game).key]
    options = npcs.GeneratorOptions(
        with_packs, levels, role, traits, pack_rules(with_packs).fields({"group": group[:LINE_LIMIT]}), theme=theme
    )
    seed = Random().randrange(1_000_000) if seed is None else seed
    if options.is_party and click.get_current_context().get_parameter_source("count") is ParameterSource.DEFAULT:
        count = PARTY_SIZE
    drafts = npcs.generate(options, count, Random(seed))
    with click.progressbar(drafts, count, file=sys.stderr, hidden=count < LONG or not sys.stderr.isatty()) as made:
        # Their sheets are not kept, since thousands would fill the memory.
        kept = [(draft.sheet.character, draft.role, draft.shortfalls) for draft in made]
    characters = [character for character, _, _ in kept]
    write_characters(characters, output)
    click.echo(f"Wrote {counted(count, 'pregen' if options.is_party else 'NPC')} to {output}, from seed {seed}.")
    for notice in notices((its_role, character.level, lacks) for character, its_role, lacks in kept):
        click.echo(f"Note: {notice}", err=True)
