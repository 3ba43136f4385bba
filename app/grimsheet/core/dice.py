"""Dice. Randomness always comes in as an argument, so that a seed repeats it."""

from random import Random


def roll(count: int, sides: int, random: Random) -> tuple[int, ...]:
    return tuple(random.randint(1, sides) for _ in range(count))
