"""A theme says who a band of NPCs are, such as bandits or the town watch. Their roles say how they fight."""

from pydantic import Field, field_validator

from grimsheet.content.npcs.roles import Kit
from grimsheet.core.model.entry import Entry
from grimsheet.core.records.audience import Audience, Public
from grimsheet.core.records.record import Line, Names, Prose


class Theme(Entry):
    kind = "theme"
    needs_more_than_a_name = True

    roles: Public[Names] = Field(default=(), title="Roles in its band")
    favors: Public[Names] = ()  # professions, skills and the like, and items among those that a role may take
    gear: Public[tuple[Kit, ...]] = ()  # beside the role's
    trades: Public[Names] = Field(default=(), title="Trades of its commoners", exclude_if=lambda trades: not trades)
    looks: Public[Prose] = Field(default="", title="Looks, one to a line")
    backgrounds: Public[Prose] = Field(default="", title="Backgrounds, one to a line")
    motives: Public[Prose] = Field(default="", title="Secret motives, one to a line")
    wealth: Public[Line] = ""  # a result such as "Poor: 2d6 bits", in a game that rolls for wealth

    @property
    def audience(self) -> Audience:
        return Audience.GM

    @field_validator("looks", "backgrounds", "motives", mode="before")
    @classmethod
    def _from_a_list(cls, typed: object) -> object:
        if isinstance(typed, list | tuple) and all(isinstance(line, str) for line in typed):
            return "\n".join(typed)
        return typed


def lines_of(text: str) -> list[str]:
    return [line.strip() for line in text.splitlines() if line.strip()]
