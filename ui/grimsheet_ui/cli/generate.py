"""`grimsheet generate`."""

import click


@click.command()
def generate() -> None:
    """Write legal, finished NPCs to a character file."""
    raise NotImplementedError
