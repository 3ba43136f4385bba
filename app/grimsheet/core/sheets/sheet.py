"""A Sheet is everything computed from a character. A Game says how."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import field, replace
from functools import cached_property
from importlib.resources import files
from importlib.resources.abc import Traversable
from typing import Any, Generic

from typing_extensions import TypeVar

from grimsheet.core.model.character import Character
from grimsheet.core.model.entry import Entry
from grimsheet.core.model.play_state import Condition, Play
from grimsheet.core.model.quick import CREATURE, Vitals
from grimsheet.core.model.story import StoryRules
from grimsheet.core.sheets.blocks import Arrangement, Block, Score
from grimsheet.core.sheets.ready_action import ReadyAction
from grimsheet.core.sheets.several_attacks import with_their_attacks
from grimsheet.core.stats.figures import Figures, house_ruled, read_figures
from grimsheet.core.stats.stat import Stat, StatInfo
from grimsheet.frozen import frozen
from grimsheet.text.words import dotted, fold

C = TypeVar("C", bound=Character)
# Shared code says plain `Game` and `Sheet`, which take any game's. It must give a game only that game's characters.
C_co = TypeVar("C_co", bound=Character, covariant=True, default=Character)
T = TypeVar("T")

UNSPENT = "unspent"
QUANTITIES = ("level", "ranks")


@frozen(slots=True)
class Problem:
    """A broken rule or an open choice. It never blocks saving or printing. `place` is where to mend it."""

    code: str
    message: str
    place: str = ""


def repeated(entries: Iterable[Entry], place: str) -> Iterator[Problem]:
    """Yields a problem such as `repeated-spell` for each entry that is held more than once."""
    seen = Counter[str]()
    for entry in entries:
        seen[key := fold(entry.name)] += 1
        if seen[key] == 2:
            yield Problem(f"repeated-{entry.kind}", f"{entry.name} is taken more than once.", place)


@frozen
class Outcome:
    """What a game's rules make of a character."""

    summary: str  # what it is, without game or level: "Knight B"
    stats: Mapping[str, Stat]
    problems: tuple[Problem, ...]
    key_stats: tuple[str, ...]  # the handful that sum it up in a line
    switches: tuple[str, ...] = ()  # those that its effects have, on or off


@frozen
class CardRules:
    """How a card differs from the sheet."""

    # Each takes the place of the sheet's section with its key. An empty one leaves that section out.
    blocks: Callable[["Sheet[Any]"], tuple[Block, ...]] = lambda _: ()
    unless_zero: tuple[str, ...] = ()  # stats that mean nothing at 0
    item_facts: Callable[["Sheet[Any]", Any], str] = lambda _sheet, _item: ""  # an item's figures, for its handout


@frozen(eq=False)
class Game(Generic[C_co]):
    key: str
    title: str
    credit: str  # one line, printed at the foot of each sheet
    character_type: type[C_co]
    load_entry_types: Callable[[], tuple[type[Entry], ...]]  # it may import them, which start-up then does not pay for
    stats: Mapping[str, StatInfo]  # in the order in which they are worked out
    rules: Callable[[C_co, Figures], Outcome]
    arrange: Callable[["Sheet[C_co]"], Arrangement]
    actions: Callable[["Sheet[C_co]"], list[ReadyAction]]  # all that a character can do, attacks first
    vitals: Vitals
    # What its actions and passive entries do only sometimes. Without it, that stays in their text.
    situations: Callable[["Sheet[C_co]"], list[ReadyAction]] = lambda _: []
    terms: Mapping[str, str] = field(default_factory=dict)  # what its content files may name as $term
    # Gives each built-in text that another edition words otherwise, by its wording in the content files.
    other_wordings: Callable[[], Mapping[str, str]] = dict
    story: StoryRules = field(default_factory=StoryRules)
    # The actions of whoever shares its sheet, by their key in `calc --json`.
    other_actions: Callable[["Sheet[C_co]"], Mapping[str, list[ReadyAction]]] = lambda _: {}
    offers: Callable[["Sheet[C_co]"], Iterable[Problem]] = lambda _: ()  # lines of To do that are no problems
    # Words a spell of its catalog for a creature, which copies the text but not the game's own fields.
    spell_text: Callable[[Any, Figures], str] = lambda spell, _: spell.text
    # The conditions that come of its wounds alone. They count as its own do, and are never stored.
    from_wounds: Callable[["Sheet[C_co]"], list[Condition]] = lambda _: []
    card: CardRules = field(default_factory=CardRules)
    sections: tuple[str, ...] = ()  # keys of its printed sections, which `--without` takes whoever is printed

    @property
    def folder(self) -> str:
        return self.key.replace("-", "_")

    @property
    def data(self) -> Traversable:
        return files("grimsheet_data") / self.folder

    @cached_property
    def entry_types(self) -> tuple[type[Entry], ...]:
        return self.load_entry_types()

    @cached_property
    def figures(self) -> Figures:
        return read_figures(self.data / "figures.toml")

    def new(self, **fields: object) -> C_co:
        return self.character_type.model_validate({"game": self.key, **fields})

    def evaluate(self, character: C_co) -> "Sheet[C_co]":  # type: ignore[misc]
        figures = house_ruled(self.figures, character.house_rules)
        outcome = self.rules(character, figures)
        brought: list[Condition] = []
        if self._is_injured(character, outcome, figures):  # health is known only after a first pass
            brought = self.from_wounds(Sheet(**vars(outcome), game=self, character=character, figures=figures))
            play = character.play.but(injured=True, conditions=(*brought, *character.play.conditions))
            outcome = self.rules(character.but(play=play), figures)
        if character.quick:
            keys = tuple(key for key in self.vitals.stats if key in outcome.stats)
            outcome = replace(outcome, summary=character.quick.kind or CREATURE, problems=(), key_stats=keys)
        elif character.is_untrained:
            outcome = replace(outcome, problems=tuple(found for found in outcome.problems if found.code != UNSPENT))
        return Sheet(**vars(outcome), game=self, character=character, figures=figures, from_wounds=tuple(brought))

    def _is_injured(self, character: Character, outcome: Outcome, figures: Figures) -> bool:
        """Returns whether half its health is lost, or the share that the game's figure `injured` gives."""
        share = max(figures["injured"].number, 1) if "injured" in figures else 2
        health = outcome.stats[self.vitals.stats[0]].value or 0
        return character.play.damage > 0 and character.play.damage * share >= health


@frozen(kw_only=True)
class Sheet(Outcome, Generic[C_co]):
    game: Game[C_co]
    character: C_co
    figures: Figures
    from_wounds: tuple[Condition, ...] = ()

    def __getitem__(self, key: str) -> int:
        """Returns a stat's value, or 0 if it has none."""
        return self.stats[key].value or 0

    def of(self, character: C_co) -> "Sheet[C_co]":  # type: ignore[misc]
        """Returns this sheet with another character. The stats are not worked out again, and may be out of date."""
        return replace(self, character=character)

    def under(self, play: Play) -> "Sheet[C_co]":
        """Returns the sheet in another state of play. Each is worked out once, so that several fights share it."""
        if play == self.character.play:
            return self
        if play not in self._by_play:
            self._by_play[play] = self.game.evaluate(self.character.model_copy(update={"play": play}))
        return self._by_play[play]

    @cached_property
    def _by_play(self) -> "dict[Play, Sheet[C_co]]":
        return {}

    @property
    def id(self) -> str:
        """The character's id, which is empty until it is stored."""
        return self.character.id or ""

    @property
    def name(self) -> str:
        return self.character.name

    @property
    def subtitle(self) -> str:
        return dotted(self.game.title, " ".join(self.standing), self.summary)

    @property
    def has_level(self) -> bool:
        return not (self.character.quick and self.game.vitals.block.rating in self.stats)

    @property
    def standing(self) -> tuple[str, str]:
        """Returns ("Level", "3") or, for a creature without a level, its rating: ("Difficulty", "25")."""
        if self.has_level:
            return "Level", str(self.character.level)
        rating = self.stats[self.game.vitals.block.rating]
        return rating.label, rating.text

    @cached_property
    def infos(self) -> Mapping[str, StatInfo]:
        """Returns the descriptions of all the game's stats, with the labels that this character uses."""
        return {**self.game.stats, **{key: stat.info for key, stat in self.stats.items()}}

    @cached_property
    def actions(self) -> list[ReadyAction]:
        return with_their_attacks(self.game.actions(self))

    @cached_property
    def situations(self) -> list[ReadyAction]:
        return self.game.situations(self)

    @cached_property
    def _remembered(self) -> dict[object, Any]:
        return {}

    def remembered(self, make: "Callable[[Sheet[C_co]], T]") -> T:
        """Returns `make(self)`, which is computed only once for each sheet."""
        if make not in self._remembered:
            self._remembered[make] = make(self)
        made: T = self._remembered[make]
        return made

    def remember(self, make: "Callable[[Sheet[C_co]], T]", made: T) -> None:
        """Tells `remembered` a result that is known already."""
        self._remembered[make] = made

    @property
    def attributes(self) -> list[str]:
        """Returns the keys of the attributes that this character has."""
        return [key for key in self.game.vitals.attributes if key in self.stats]

    @property
    def vitals(self) -> list[str]:
        """Returns the keys of the stats, besides attributes, that a bestiary would give."""
        return [key for key in self.game.vitals.stats if key in self.stats]

    def score(self, key: str, note: str = "") -> Score:
        return Score(self.stats[key].label, self.stats[key].text, note, key)

    def as_json(self) -> dict[str, Any]:
        """Returns what `grimsheet calc --json` prints for this character."""
        return {
            "name": self.name,
            "game": self.game.key,
            "stats": {
                key: {
                    "value": stat.value,
                    "steps": [
                        {"label": s.label, "op": s.op.value, "amount": s.amount, "basis": s.basis.value}
                        for s in stat.steps
                    ],
                }
                for key, stat in self.stats.items()
            },
            "actions": [action.as_json() for action in self.actions],
            **({"situations": [situation.as_json() for situation in self.situations]} if self.situations else {}),
            **{key: [action.as_json() for action in some] for key, some in self.game.other_actions(self).items()},
            "problems": [{"code": problem.code, "message": problem.message} for problem in self.problems],
        }


def in_force(sheet: Sheet) -> list[Entry]:
    """Returns the character's entries that count now, for `Sheet.remembered`."""
    return list(sheet.character.in_force())
