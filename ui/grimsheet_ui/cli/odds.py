"""`grimsheet odds`."""

import click


@click.group()
def odds() -> None:
    """Print the exact chances of a roll."""
