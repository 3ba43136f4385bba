"""Declares a dataclass that is never changed.

`dataclass(frozen=True)` compiles six methods for each class, which was a tenth of the time to start, and its instances
take twice as long to make. This compiles only `__init__`, and leaves it to mypy to refuse an assignment.
"""

from collections.abc import Callable
from dataclasses import dataclass, field, fields
from operator import attrgetter
from typing import Any, TypeVar, dataclass_transform, overload

T = TypeVar("T")


@overload
def frozen(cls: type[T], /) -> type[T]: ...
@overload
def frozen(*, eq: bool = True, kw_only: bool = False, slots: bool = False) -> Callable[[type[T]], type[T]]: ...
@dataclass_transform(frozen_default=True, field_specifiers=(field,))
def frozen(cls: Any = None, /, *, eq: bool = True, kw_only: bool = False, slots: bool = False) -> Any:
    """Takes the options of `dataclass`. Instances are equal and hash by their fields, unless `eq` is False."""

    def declare(cls: Any) -> Any:
        cls = dataclass(cls, repr=False, eq=False, kw_only=kw_only, slots=slots)
        if "__repr__" not in vars(cls):
            cls.__repr__ = _repr
        if eq:
            _compare_by_fields(cls)
        return cls

    return declare(cls) if cls else declare


def _compare_by_fields(cls: Any) -> None:
    values = attrgetter("__class__", *(declared.name for declared in fields(cls) if declared.compare))

    def equals(self: object, other: object) -> Any:
        return values(self) == values(other) if other.__class__ is self.__class__ else NotImplemented

    if "__eq__" not in vars(cls):
        cls.__eq__ = equals
    if not vars(cls).get("__hash__"):
        cls.__hash__ = lambda self: hash(values(self))


def _repr(self: Any) -> str:
    shown = (f"{declared.name}={getattr(self, declared.name)!r}" for declared in fields(self) if declared.repr)
    return f"{type(self).__qualname__}({', '.join(shown)})"
