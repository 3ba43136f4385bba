"""A cache for what the rules ask of one character many times over."""

from collections.abc import Callable
from functools import wraps
from typing import TypeVar

R = TypeVar("R")
T = TypeVar("T")


def for_latest(work_out: Callable[[R], T]) -> Callable[[R], T]:
    """Keeps the result for the record that was asked about last. All callers share it.

    Keeping one for each record would fill the memory in a large import.
    """
    latest: tuple[R, T] | None = None

    @wraps(work_out)
    def cached(record: R) -> T:
        nonlocal latest
        kept = latest  # another thread may replace it
        if kept is None or kept[0] is not record:
            kept = latest = record, work_out(record)
        return kept[1]

    return cached
