"""A campaign. Its characters and encounters name it by its id, so adding one does not change this record."""

from typing import Self, TypeVar

from pydantic import Field, model_validator

from grimsheet.content.catalog import context
from grimsheet.core.model.character import Character, PlayedBy
from grimsheet.core.model.journal import JournalEntry
from grimsheet.core.model.rule_set import RuleSet, named_options
from grimsheet.core.records.audience import Private, Public, Secret
from grimsheet.core.records.record import Name, Prose, Record
from grimsheet.core.stats.figures import HouseRule
from grimsheet.encounters.document import Document
from grimsheet.games import GAMES
from grimsheet.text.validation_messages import Refusal
from grimsheet.text.words import match, quoted, suggestion

C = TypeVar("C", bound=Character)


class FixedOption(Record):
    option: Public[Name]
    choice: Public[Name]

    identity = ("option",)


class Campaign(Document):
    kind = "campaign"

    gm_notes: Secret[Prose] = ""
    log: Secret[tuple[JournalEntry, ...]] = Field(default=(), exclude_if=lambda entries: not entries)
    packs: Private[tuple[Name, ...]] = ()  # by name
    house_rules: Private[tuple[HouseRule, ...]] = ()
    options: Private[tuple[FixedOption, ...]] = ()  # the others stay as each character has them

    @model_validator(mode="after")
    def _rules_of_its_game(self) -> Self:
        if self.house_rules or self.options:
            game = GAMES[self.game]
            known = named_options(game.character_type)
            for row, fixed in enumerate(self.options):
                if fixed.option not in known or not match(fixed.choice, known[fixed.option]):
                    hint = suggestion(fixed.choice, known[fixed.option]) if fixed.option in known else ""
                    raise Refusal(
                        f"this game has no {fixed.option} {quoted(fixed.choice)}. {hint}".strip(), "options", row
                    )
            game.character_type.model_validate(
                {"game": game.key, "house_rules": self.house_rules}, context=context(game)
            )
        return self

    @property
    def rules(self) -> RuleSet:
        game = GAMES[self.game]
        known = named_options(game.character_type)
        figures = {match(rule.figure, game.figures) or rule.figure: rule.value for rule in self.house_rules}
        return RuleSet(figures, {fixed.option: known[fixed.option](fixed.choice) for fixed in self.options})

    def with_rules(self, rules: RuleSet) -> Self:
        options = [FixedOption(option=key, choice=word.value) for key, word in rules.options.items()]
        return self.but(house_rules=rules.house_rules, options=options)

    def enrolled(self, character: C, played_by: PlayedBy) -> C:
        """Returns the character in this campaign, under its rules. One of another game is left as it is."""
        if character.game != self.game:
            return character
        return self.rules.applied(character).but(campaign=self.id, played_by=played_by)
