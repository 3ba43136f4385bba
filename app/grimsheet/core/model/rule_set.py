"""A set of house rules, apart from any character: figures that it replaces, and options that it fixes."""

from collections.abc import Mapping
from dataclasses import field, replace
from typing import Any, Self, TypeVar

from grimsheet.core.model.character import Character
from grimsheet.core.records.record import Word
from grimsheet.core.stats.figures import Figures, HouseRule, Value, house_ruled
from grimsheet.frozen import frozen

C = TypeVar("C", bound=Character)


@frozen
class RuleSet:
    figures: Mapping[str, Value] = field(default_factory=dict)
    options: Mapping[str, Word] = field(default_factory=dict)  # the others stay as each character has them

    @classmethod
    def of(cls, character: Character) -> Self:
        """Returns the character's house rules and options. A numeric option counts as the figure of that name."""
        options = vars(character.options)
        numbers = {key: value for key, value in options.items() if isinstance(value, int)}
        words = {key: value for key, value in options.items() if isinstance(value, Word)}
        return cls({rule.figure: rule.value for rule in character.house_rules} | numbers, words)

    def having(self, key: str, value: Value | Word | None, is_option: bool = False) -> Self:
        """Returns the set with one figure or option changed. None restores the usual value."""
        held: dict[str, Any] = dict(self.options if is_option else self.figures) | {key: value}
        kept = {name: setting for name, setting in held.items() if setting is not None}
        return replace(self, options=kept) if is_option else replace(self, figures=kept)

    @property
    def house_rules(self) -> tuple[HouseRule, ...]:
        return tuple(HouseRule(figure=key, value=value) for key, value in self.figures.items())

    def over(self, figures: Figures) -> Figures:
        return house_ruled(figures, self.house_rules)

    def applied(self, character: C) -> C:
        """Returns the character with these house rules in place of its own."""
        if RuleSet.of(character).figures == self.figures:
            return character.but(options=character.options.but(**self.options))
        numbers = {key: None for key, value in vars(character.options).items() if isinstance(value, int)}
        return character.but(house_rules=self.house_rules, options=character.options.but(**numbers, **self.options))

    def fields(self, others: Mapping[str, Any]) -> dict[str, Any]:
        """Returns the fields of a new character under these rules. Those in `others` take precedence."""
        return {"house_rules": self.house_rules, **others, "options": {**self.options, **others.get("options", {})}}


def named_options(character_type: type[Character]) -> dict[str, type[Word]]:
    """Returns the game's options that are a choice of words, each with its enum."""
    options = type(character_type.model_fields["options"].default).model_fields
    kinds = {key: info.annotation for key, info in options.items()}
    return {key: kind for key, kind in kinds.items() if isinstance(kind, type) and issubclass(kind, Word)}
