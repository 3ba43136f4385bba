"""A registry whose values are made when they are first asked for, so that start-up pays only for what it uses."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import partial
from typing import TypeVar

V = TypeVar("V")


class Lazy(Mapping[str, V]):
    def __init__(self, factories: Mapping[str, Callable[[], V]]) -> None:
        self._factories = factories
        self._made: dict[str, V] = {}

    @staticmethod
    def of(keys: Iterable[str], make: Callable[[str], V]) -> "Lazy[V]":
        return Lazy({key: partial(make, key) for key in keys})

    def __getitem__(self, key: str) -> V:
        if key not in self._made:
            self._made[key] = self._factories[key]()
        return self._made[key]

    def __contains__(self, key: object) -> bool:
        return key in self._factories

    def __iter__(self) -> Iterator[str]:
        return iter(self._factories)

    def __len__(self) -> int:
        return len(self._factories)

    def forget(self, key: str) -> None:
        self._made.pop(key, None)
