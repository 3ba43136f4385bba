"""`grimsheet pdf`: printed sheets, with no library and no display."""

import click


@click.command()
def pdf() -> None:
    raise NotImplementedError
