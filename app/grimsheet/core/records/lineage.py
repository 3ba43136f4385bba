"""What a record remembers of the files that it has travelled in, so that two copies of it can be merged."""

from typing import Annotated, Any

from pydantic import Field, InstanceOf, StringConstraints, field_serializer, field_validator

from grimsheet.core.records.audience import Audience, Public, Secret
from grimsheet.core.records.record import Record
from grimsheet.text.words import match

VersionId = Annotated[str, StringConstraints(pattern=r"^[0-9a-f]{16}$")]


class Lineage(Record):
    """The versions that a record grew from. All lineages compare equal, so that they never make records differ."""

    versions: Public[tuple[VersionId, ...]] = ()  # the version that was exported, then its ancestors
    made_for: Public[Audience] = Audience.GM  # what this audience may not see was taken out
    # The record before the user's typing, from a reader whose file holds both: a PDF's form, or a spreadsheet's row.
    unedited: Secret[InstanceOf[Record] | None] = Field(default=None, exclude=True, repr=False)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Lineage)

    def __hash__(self) -> int:
        return 0

    @property
    def is_empty(self) -> bool:
        return not self.versions and self.made_for is Audience.GM

    @field_validator("made_for", mode="before")
    @classmethod
    def _by_name(cls, given: object) -> object:
        name = match(given, Audience.__members__) if isinstance(given, str) else None
        return Audience[name] if name else given

    @field_serializer("made_for")
    def _as_name(self, audience: Audience) -> str:
        return audience.name.lower()


def lineage_field() -> Any:
    """Declares a record's `left_as`, which is not written while it says nothing."""
    return Field(default=Lineage.with_defaults(), exclude_if=lambda lineage: lineage.is_empty, repr=False)
