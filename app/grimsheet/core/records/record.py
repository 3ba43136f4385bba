"""The base of every stored thing: immutable, forgiving about spelling, strict about shape."""

from collections.abc import Callable, Collection, Iterator, Mapping
from enum import StrEnum
from functools import cache
from types import NoneType
from typing import Annotated, Any, ClassVar, Self, get_args, get_origin

from pydantic import (
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    GetCoreSchemaHandler,
    StringConstraints,
    ValidationInfo,
    model_validator,
)

from grimsheet.core.records.audience import Audience
from grimsheet.text.lists import split
from grimsheet.text.validation_messages import NeedsObject, Refusal
from grimsheet.text.words import match, suggestion

LINE_LIMIT = 1_000
PROSE_LIMIT = 5_000_000
NUMBER_LIMIT = 1_000_000
ROW_LIMIT = 10_000
_LISTS = frozenset((list, tuple))
_PLAIN = (str, int, float, bytes, NoneType)


def _typed_number(value: object) -> object:
    if isinstance(value, bool):
        raise ValueError(f"a whole number is needed, not {str(value).lower()}.")
    return value.replace("−", "-") if isinstance(value, str) else value


class BuiltOnce:
    """Makes pydantic work out a type's schema once, and not for each field. It stands last in the `Annotated`.

    Narrow such a type as `Annotated[Count, Field(ge=1)]`. A limit in a field's `= Field(…)` would be passed over.
    """

    _schema: Any = None

    def __get_pydantic_core_schema__(self, source: type, handler: GetCoreSchemaHandler) -> Any:
        self._schema = self._schema or handler(source)
        return self._schema.copy()


Whole = Annotated[int, Field(ge=-NUMBER_LIMIT, le=NUMBER_LIMIT), BeforeValidator(_typed_number), BuiltOnce()]
Count = Annotated[int, Field(ge=0, le=NUMBER_LIMIT), BeforeValidator(_typed_number), BuiltOnce()]
Line = Annotated[str, StringConstraints(strip_whitespace=True, max_length=LINE_LIMIT), BuiltOnce()]
Name = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=LINE_LIMIT), BuiltOnce()]
Prose = Annotated[str, StringConstraints(max_length=PROSE_LIMIT), BuiltOnce()]


class Word(StrEnum):
    """One of a few words, in any letter case."""

    @classmethod
    def _missing_(cls, value: object) -> Self | None:
        known = match(value, cls) if isinstance(value, str) else None
        return cls(known) if known else None

    @property
    def label(self) -> str:
        return self.replace("-", " ").replace("_", " ").capitalize()


class Record(BaseModel):
    """An immutable model. It holds tuples and other records, never a list or a dict."""

    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True, coerce_numbers_to_str=True)
    verbs: ClassVar[tuple[str, str]] = ("gained", "lost")  # for when it is added to a list, and removed
    bases: ClassVar[tuple[str, ...]] = ("basis",)  # its fields that say where a figure comes from
    identity: ClassVar[tuple[str, ...]] = ("name",)  # its fields that tell it from the other rows of a list
    may_repeat: ClassVar[bool] = False  # whether two people may each add a row of the same identity

    @classmethod
    def with_defaults(cls) -> Self:
        """Returns the same as `cls()`, without building the validator, which would slow the start."""
        return cls.model_construct()

    def but(self, **changes: object) -> Self:
        """Returns a validated copy with these fields changed."""
        fields = self.__dict__
        if changes and all(name in fields and fields[name] is value for name, value in changes.items()):
            return self
        return self.model_validate(fields | changes)

    @property
    def audience(self) -> Audience:
        """Returns who may see this record at all, where it is a row of a list."""
        return Audience.ANYONE

    def audience_of(self, row: "Record") -> Audience:
        """Returns who may see a row of one of this record's lists."""
        return row.audience

    @property
    def levels_named(self) -> tuple[int, ...]:
        """Returns the levels that the record ties a choice to, each of which the game must have."""
        return (self.__dict__["level"],) if "level" in self.__dict__ else ()

    def called(self, label: Callable[[str], str]) -> str:
        """Returns the record's name in a list of changes, or "". `label` gives the word for a stat or a figure."""
        return str(self.__dict__.get("name", ""))

    @classmethod
    def from_word(cls, word: str) -> dict[str, Any]:
        """Returns the fields that a bare string stands for. Raises NeedsObject if the record has no short form."""
        raise NeedsObject

    @classmethod
    def completed(cls, fields: dict[str, Any], context: object) -> dict[str, Any]:
        """Expands short forms, in subclasses. The field names are already matched; their values are still as typed."""
        return fields

    @classmethod
    def with_inferred(cls, fields: dict[str, Any], context: object) -> dict[str, Any]:
        """Adds the fields that follow from the completed ones, in subclasses."""
        return fields

    @model_validator(mode="before")
    @classmethod
    def _as_typed(cls, data: object, info: ValidationInfo) -> object:
        if isinstance(data, str):
            data = cls.from_word(data)
        if not isinstance(data, dict) and not isinstance(data, Mapping):  # the first test is much quicker
            return data
        return cls.with_inferred(cls.completed(cls._tidy(data), info.context), info.context)

    @classmethod
    def _tidy(cls, data: Mapping[Any, Any]) -> dict[str, Any]:
        known = cls.__pydantic_fields__
        named = data if data.keys() <= known.keys() else _with_known_names(data, known)
        fields = {name: value for name, value in named.items() if value is not None}  # null means "left out"
        for value in filter(None, fields.values()):
            if value.__class__ in _LISTS and len(value) > ROW_LIMIT:
                typed = next(typed for typed in data if data[typed] is value)
                raise Refusal(f"this list is longer than the limit of {ROW_LIMIT:,} rows.", str(typed))
        return fields


def _with_known_names(data: Mapping[Any, Any], known: Collection[str]) -> dict[str, Any]:
    fields: dict[str, Any] = {}
    for typed, value in data.items():
        name = typed if typed in known else match(str(typed), known)
        if name is None:
            raise Refusal(f"unknown field. {suggestion(str(typed), known)}", str(typed))
        if name in fields:
            raise Refusal("this field is given twice.", str(typed))
        fields[name] = value
    return fields


@cache
def has_parts(kind: type) -> bool:
    """Returns whether a value of this type is a record or may hold one. It is cached, as a test for Record is slow."""
    return kind is tuple or issubclass(kind, Record)


def types_in(annotation: object) -> Iterator[object]:
    """Yields the types in a field's annotation: those of `tuple[Name, ...] | None` are str and NoneType."""
    arguments = get_args(annotation)
    if not arguments:
        yield annotation
    for argument in arguments[:1] if get_origin(annotation) is Annotated else arguments:
        if argument is not Ellipsis:
            yield from types_in(argument)


@cache
def _fields_for_parts(record_type: type[Record]) -> tuple[str, ...]:
    return tuple(
        name
        for name, field in record_type.model_fields.items()
        if not all(isinstance(held, type) and issubclass(held, _PLAIN) for held in types_in(field.annotation))
    )


def fields_with_parts(record: Record) -> dict[str, Any]:
    """Returns the fields that hold a record or a list of them. Most fields never can, and are not looked at."""
    fields = record.__dict__
    return {
        name: value
        for name in _fields_for_parts(record.__class__)
        if (value := fields[name]) and has_parts(value.__class__)
    }


def split_lines(rows: object) -> object:
    """Turns a list that was typed one to a line into a list, and leaves anything else as it is."""
    return [line for line in rows.splitlines() if line.strip()] if isinstance(rows, str) else rows


def split_names(names: object) -> object:
    """Turns names that were typed with commas between into a list, and leaves anything else as it is."""
    return split(names) if isinstance(names, str) else names


Names = Annotated[tuple[Name, ...], BeforeValidator(split_names), BuiltOnce()]
