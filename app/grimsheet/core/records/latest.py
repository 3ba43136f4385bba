"""Caches for what is asked of one record many times over. They know it by its address, as hashing it is slow."""

from collections.abc import Callable
from functools import wraps
from typing import TypeVar, TypeVarTuple

R = TypeVar("R")
T = TypeVar("T")
Rest = TypeVarTuple("Rest")

RECORDS_KEPT = 4096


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


def for_recent(work_out: Callable[[R, *Rest], T]) -> Callable[[R, *Rest], T]:
    """Keeps the results for some thousands of records, such as the entries that a file's characters share."""
    recent: dict[object, tuple[R, T]] = {}  # it holds each record, so that no other can get its address

    @wraps(work_out)
    def cached(record: R, *rest: *Rest) -> T:
        key = id(record), rest
        kept = recent.get(key)
        if kept is None:
            if len(recent) >= RECORDS_KEPT:
                recent.clear()
            kept = recent[key] = record, work_out(record, *rest)
        return kept[1]

    return cached
