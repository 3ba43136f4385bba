"""The parts that an action can have, each as a sentence with fields in it."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtCore import SignalInstance
from PySide6.QtWidgets import QWidget

from grimsheet.content.catalog import offered
from grimsheet.core.actions.action import ANY_TRADITION, AddsTo, Keeps, Multiplies, Period, Settles, Share, Targets
from grimsheet.core.model.play_state import Condition
from grimsheet.core.sheets.sheet import Sheet
from grimsheet.frozen import frozen
from grimsheet.games import definition
from grimsheet.play import gauges
from grimsheet.play.action_facts import SETTLED
from grimsheet.text.lists import joined
from grimsheet_ui.fields.forms.effects import EffectsEditor
from grimsheet_ui.fields.forms.stat_box import StatBox
from grimsheet_ui.widgets.controls import ComboBox, SpinBox, line_edit
from grimsheet_ui.widgets.text import tip

AMOUNT_HELP = "Dice such as 2d6+1. A stat goes in square brackets: 1d6+[level]."
DAMAGE_HELP = f"{AMOUNT_HELP} Parts have their sources: 1d6+1 plus 2d6 from fire."
GAIN_HELP = f"{AMOUNT_HELP} A minus before it removes that much."
FACTOR_HELP = "It may name a stat or a spell’s rank: [power], [target_insanity], 1+[rank]."
ADDS_TO = {
    AddsTo.ROLL: "any roll",
    AddsTo.CHECK: "a check",
    AddsTo.ATTACK: "any attack",
    AddsTo.WEAPON: "a weapon attack",
}
_OF_ANYONE = {"The target rolls": "They roll", "The target becomes": "They become", "The target gains": "They gain"}
_OF_ANYONE |= {"The target takes": "They take", "The target dies or is destroyed.": "They die or are destroyed."}


@frozen
class Blank:
    """One field of a sentence."""

    key: str
    widget: QWidget
    get: Callable[[], object]
    put: Callable[[Any], object]
    changed: SignalInstance


@frozen
class ActionPart:
    title: str  # in the drop-down that adds it
    keys: tuple[str, ...]  # the part is shown when one of these fields has a value
    words: Callable[[Sheet[Any]], list[str | Blank]]  # makes its sentence, when the part is first shown
    start: Mapping[str, Any]  # its values when it is added by hand


def _number(key: str, name: str, least: int) -> Blank:
    box = SpinBox(name, range(least, 1000))
    box.setFixedWidth(64)

    def put(value: int | None) -> None:
        box.setRange(min(least, value or 0), max(999, value or 0))
        box.setValue(value or 0)

    return Blank(key, box, box.value, put, box.valueChanged)


def _text(key: str, name: str, hint: str, about: str = AMOUNT_HELP, width: int = 140) -> Blank:
    field = line_edit(name, hint)
    field.setToolTip(tip(about))
    field.setMinimumWidth(width)

    def put(value: str | tuple[str, ...] | None) -> None:
        field.setText(joined(value) if isinstance(value, tuple) else value or "")
        field.setCursorPosition(0)

    return Blank(key, field, field.text, put, field.textChanged)


def _choice(key: str, box: ComboBox, width: int = 136) -> Blank:
    box.setFixedWidth(width)

    def put(value: object) -> None:
        if value is not None and value not in box.choices:  # a value from a pack or a file must not be lost
            box.offer(box.choices | {value: str(value)})
        box.choose(value if value in box.choices else next(iter(box.choices)))

    return Blank(key, box, lambda: box.value, put, box.currentIndexChanged)


def _stat(key: str, name: str, sheet: Sheet, nothing: str, keys: tuple[str, ...]) -> Blank:
    return _choice(
        key, ComboBox(name, {None: nothing} | {stat_key: sheet.infos[stat_key].label for stat_key in keys}), 120
    )


def _boons(sheet: Sheet) -> list[str | Blank]:
    word = sheet.game.vitals.boons
    return ["with", _number("boons", word.capitalize(), -99), word] if word else []


def _roll(sheet: Sheet) -> list[str | Blank]:
    attributes, targets = sheet.game.vitals.attributes, sheet.game.vitals.targets
    rolls_with = _stat("roll", "Rolls with", sheet, "as usual", attributes)
    against = _stat("against", "Against", sheet, "as usual", (*targets, *attributes))
    return ["Roll", rolls_with, "+", _number("to_hit", "Bonus to hit", -99), *_boons(sheet), "against", against]


def _makes(_sheet: Sheet) -> list[str | Blank]:
    about = "The names of its attacks, with commas between. Name one twice to make it twice."
    return ["It makes the attacks", _text("makes", "Makes the attacks", "Claws, Claws, Bite", about)]


def _targets(_sheet: Sheet) -> list[str | Blank]:
    choices = {Targets.AREA: "all in an area", Targets.ONE: "one target"}
    return ["It strikes", _choice("targets", ComboBox("Targets", choices), 160)]


def _save(sheet: Sheet) -> list[str | Blank]:
    keys = (*sheet.game.vitals.saves, *sheet.game.vitals.attributes)
    stat = _choice("save", ComboBox("Target saves with", {key: sheet.infos[key].label for key in keys}))
    outcome = ComboBox("What a save does", {None: "avoid it", True: "halve the damage"})
    vitals = sheet.game.vitals
    boons: list[str | Blank] = ["with", _number("save_boons", "Boons on the save", -99), vitals.boons]
    return [
        "The target rolls",
        stat,
        *(boons if vitals.has_save_boons else ()),
        "to",
        _choice("save_halves", outcome, 160),
    ]


def _uses(sheet: Sheet) -> list[str | Blank]:
    counts: dict[Any, str] = {count: str(count) for count in range(1, 11)}
    counts |= {"level": "Level", "ranks": "Ranks"} | ({"1+[power]": "1 + Power"} if "power" in sheet.infos else {})
    box = StatBox("Uses", sheet.infos, counts)
    periods = {Period.REST: "each rest"} | {period: f"each {period}" for period in Period} | {Period.NEVER: "in all"}
    return ["It can be used", _choice("uses", box), "times", _choice("uses_per", ComboBox("Uses come back", periods))]


def _cost(sheet: Sheet) -> list[str | Blank]:
    tracks = [*definition(sheet.game).play().gauges(sheet), *gauges.counters(sheet)]
    names = ", ".join(track.label for track in tracks)
    paid_from = _text("cost_of", "Paid from", "a track or a counter", f"Such as {names}, or a counter of your own.")
    return ["It costs", _number("cost", "Cost", 1), "of", paid_from]


def _inflicts(sheet: Sheet) -> list[str | Blank]:
    names = sorted(condition.name for condition in offered(sheet.game, Condition))
    return ["The target becomes", _choice("inflicts", ComboBox("Inflicts", {name: name for name in names}), 180)]


def _also_inflicts(_sheet: Sheet) -> list[str | Blank]:
    about = "Part them with commas. They last as long as the first condition, but Prone lasts until it stands up."
    return ["With its condition, it also becomes", _text("also_inflicts", "Further conditions", "Prone", about)]


def _inflicts_20(sheet: Sheet) -> list[str | Blank]:
    names = sorted(condition.name for condition in offered(sheet.game, Condition))
    condition = _choice("inflicts_20", ComboBox("Inflicts on a 20+", {name: name for name in names}), 140)
    return ["On a 20+ it becomes", condition, "for", _number("lasts_20", "Lasts on a 20+", 0), "turns"]


def _starts(sheet: Sheet) -> list[str | Blank]:
    editor = EffectsEditor(sheet.infos, (), "an effect that it starts")
    return [Blank("starts", editor, editor.values, lambda effects: editor.set_effects(effects or ()), editor.changed)]


def _imposes(sheet: Sheet) -> list[str | Blank]:
    editor = EffectsEditor(sheet.infos, (), "an effect on the target")
    return [Blank("imposes", editor, editor.values, lambda effects: editor.set_effects(effects or ()), editor.changed)]


def _imposes_times(_sheet: Sheet) -> list[str | Blank]:
    about = f"For a –1d6 penalty, give the effect −1 and type 1d6 here. {FACTOR_HELP}"
    return ["Its effects count", _text("imposes_times", "What multiplies the effects", "1d6", about), "times"]


def _boons_times(sheet: Sheet) -> list[str | Blank]:
    word = sheet.game.vitals.boons
    about = f"For 1d3 {word}, give the roll or the save 1 and type 1d3 here. {FACTOR_HELP}"
    return [f"Its {word} count", _text("boons_times", f"What multiplies the {word}", "1d3", about), "times"]


def _or_roll(sheet: Sheet) -> list[str | Blank]:
    choices = {key: sheet.infos[key].label for key in sheet.game.vitals.attributes}
    return ["It may roll with", _choice("or_roll", ComboBox("Or rolls with", choices)), "instead, if that is better"]


def _or_save(sheet: Sheet) -> list[str | Blank]:
    choices = {key: sheet.infos[key].label for key in (*sheet.game.vitals.saves, *sheet.game.vitals.attributes)}
    return [
        "The save may be with",
        _choice("or_save", ComboBox("Or saves with", choices)),
        "instead, if that is better",
    ]


def _expends(_sheet: Sheet) -> list[str | Blank]:
    about = "Traditions with commas between, or any. In an amount, [rank] is the spell’s rank: [rank]d6."
    traditions = _text("expends", "Expends a casting of", "any, or Life, Theurgy", about)
    traditions.widget.setMinimumWidth(220)
    return ["It expends a casting of", traditions]


def _least_rank(_sheet: Sheet) -> list[str | Blank]:
    return ["In its amounts, [rank] is at least", _number("least_rank", "Least rank", 1)]


def _further_parts(sheet: Sheet) -> list[ActionPart]:
    dies, calm = "The target dies or is destroyed.", "Its Insanity does not frighten."
    parts = (
        ActionPart("A second stat for the roll", ("or_roll",), _or_roll, {}),
        ActionPart("A second stat for the save", ("or_save",), _or_save, {}),
        ActionPart("Boons by dice or a stat", ("boons_times",), _boons_times, {"boons_times": "1d3"}),
        ActionPart("Expends a casting", ("expends",), _expends, {"expends": (ANY_TRADITION,)}),
        ActionPart("A least rank", ("least_rank",), _least_rank, {"least_rank": 1}),
        ActionPart("Insanity without fright", ("without_fright",), lambda _: [calm], {"without_fright": True}),
        ActionPart("Kills", ("kills",), lambda _: [dies], {"kills": True}),
    )
    return [part for part in parts if part.keys[0] in sheet.game.vitals.further_fields]


def _casting_times(_sheet: Sheet) -> list[str | Blank]:
    about = "For a bonus of [dice], give the effect +1 and type [dice] here. [sum] works likewise."
    return ["Its effects count", _text("imposes_times", "What multiplies the effects", "[dice]", about), "times"]


def _save_bonus(_sheet: Sheet) -> list[str | Blank]:
    return ["The save’s TN changes by", _number("save_bonus", "Bonus to the save", -99)]


def _regains(_sheet: Sheet) -> list[str | Blank]:
    return ["Castings that it brings back:", _number("regains", "Castings regained", 1)]


def _uses_of(_sheet: Sheet) -> list[str | Blank]:
    about = "The talent of this name can then be used as often as Limited uses says here."
    return ["Its uses are those of", _text("uses_of", "Its uses are those of", "another talent", about)]


def _lasts_times(sheet: Sheet) -> list[str | Blank]:
    about = "For 1d6 minutes of 6 rounds each, give it a duration of 6 turns and type 1d6 here."
    about += f" {FACTOR_HELP}" if "insanity" in sheet.infos else ""
    return ["Its turns count", _text("lasts_times", "What multiplies the turns", "1d6", about), "times"]


def _takes(key: str, who: str, _sheet: Sheet) -> list[str | Blank]:
    about = "Half or double damage, and its sources. It holds for as long as the action lasts."
    share = _text(key, f"{who} takes", "half damage from cold", about)
    share.widget.setMinimumWidth(260)
    return [f"{who} takes", share]


def _maddens(_sheet: Sheet) -> list[str | Blank]:
    return ["The target gains", _text("maddens", "Insanity gained", "1d3", GAIN_HELP), "Insanity"]


def _corrupts(_sheet: Sheet) -> list[str | Blank]:
    return ["The target gains", _text("corrupts", "Corruption gained", "1", GAIN_HELP), "Corruption"]


def _measures(_sheet: Sheet) -> list[str | Blank]:
    about = "Distances, times and counts, with commas between. Play rolls those that have dice."
    measures = _text("measures", "Measures", "1d6 yards, 1 hour", about)
    measures.widget.setMinimumWidth(380)
    return ["It measures", measures]


def _adds_to(sheet: Sheet) -> list[str | Blank]:
    words: list[str | Blank] = [
        "It is not used alone, but added to",
        _choice("adds_to", ComboBox("Added to", ADDS_TO), 160),
    ]
    if names := sorted(sheet.game.vitals.traditions()):
        choices: dict[str | None, str] = {None: "of any kind"} | {name: f"by {name} spells" for name in names}
        words.append(_choice("only_tradition", ComboBox("Only for spells of", choices), 180))
    return words


def parts_for(sheet: Sheet, is_item: bool) -> list[ActionPart]:
    parts = [
        ActionPart("A roll to hit", ("roll", "to_hit", "boons", "against"), _roll, {}),
        ActionPart(
            "Damage", ("damage",), lambda _: ["It deals", _text("damage", "Damage", "2d6+1", DAMAGE_HELP), "damage"], {}
        ),
    ]
    if sheet.game.vitals.has_20_plus:
        words = "On a 20+ it deals another"
        parts.append(
            ActionPart("More on a 20+", ("damage_20",), lambda _: [words, _text("damage_20", "On a 20+", "1d6")], {})
        )
        parts.append(ActionPart("A condition on a 20+", ("inflicts_20",), _inflicts_20, {}))
    if sheet.game.vitals.has_repeats:
        again = "It happens again at the end of each round."
        parts.append(ActionPart("Again each round", ("repeats",), lambda _: [again], {"repeats": True}))
    has_dice = "magic_dice" in sheet.infos
    by_dice = ActionPart("Effects by Magic Dice", ("imposes_times",), _casting_times, {"imposes_times": "[dice]"})
    ends = "Conditions, with commas between."
    parts += [
        ActionPart("Several attacks", ("makes",), _makes, {}),
        ActionPart("An area", ("targets",), _targets, {"targets": Targets.AREA}),
        ActionPart("A save", ("save",), _save, {"save_halves": True}),
        *([ActionPart("A bonus to the save", ("save_bonus",), _save_bonus, {"save_bonus": 2})] if has_dice else ()),
        ActionPart("Healing", ("heals",), lambda _: ["It heals", _text("heals", "Heals", "1d6")], {}),
        ActionPart("Limited uses", ("uses",), _uses, {}),
        ActionPart(
            "A pause between uses",
            ("pause",),
            lambda _: ["It cannot be used again for", _number("pause", "Turns between uses", 1), "turns"],
            {"pause": 1},
        ),
        ActionPart("A cost", ("cost_of",), _cost, {"cost": 1}),
        ActionPart("A condition on the target", ("inflicts",), _inflicts, {}),
        ActionPart("Further conditions", ("also_inflicts",), _also_inflicts, {}),
        ActionPart("Effects on the target", ("imposes",), _imposes, {}),
        ActionPart("Half or double damage for its user", ("takes",), partial(_takes, "takes", "Its user"), {}),
        ActionPart(
            "Half or double damage on the target", ("target_takes",), partial(_takes, "target_takes", "The target"), {}
        ),
        ActionPart("A distance, time or count", ("measures",), _measures, {}),
        ActionPart("Effects that start on use", ("starts",), _starts, {}),
        *([by_dice] if has_dice else ()),
        ActionPart(
            "A duration", ("lasts",), lambda _: ["Turns that it lasts:", _number("lasts", "Lasts", 0)], {"lasts": 1}
        ),
        ActionPart(
            "Outlasts a rest",
            ("outlasts_rest",),
            lambda _: ["A rest does not end its effects."],
            {"outlasts_rest": True},
        ),
        ActionPart(
            "Until a rest", ("ends_with_rest",), lambda _: ["A rest ends its condition."], {"ends_with_rest": True}
        ),
        ActionPart(
            "Cumulative effects", ("stacks",), lambda _: ["Its effects add up with each use."], {"stacks": True}
        ),
        ActionPart("Ends conditions", ("ends",), lambda _: ["It ends", _text("ends", "Ends", "Poisoned", ends)], {}),
        ActionPart("Added to another roll", ("adds_to",), _adds_to, {}),
    ]
    if sheet.game.vitals.has_rolled_lengths:
        parts.append(ActionPart("A duration by dice or a stat", ("lasts_times",), _lasts_times, {"lasts_times": "1d6"}))
    if "insanity" in sheet.infos:
        parts.append(
            ActionPart("Effects by dice or a stat", ("imposes_times",), _imposes_times, {"imposes_times": "1d6"})
        )
        parts.append(ActionPart("Insanity for the target", ("maddens",), _maddens, {"maddens": "1"}))
        parts.append(ActionPart("Regains castings", ("regains",), _regains, {"regains": 1}))
        parts.append(ActionPart("More uses for another talent", ("uses_of",), _uses_of, {}))
    if "corruption" in sheet.infos and "insanity" in sheet.infos:
        parts.append(ActionPart("Corruption for the target", ("corrupts",), _corrupts, {"corrupts": "1"}))
    parts += _further_parts(sheet)
    if is_item:
        parts.append(ActionPart("Used up", ("consumed",), lambda _: ["Using it uses one up."], {"consumed": True}))
    return parts


def situation_parts(sheet: Sheet) -> list[ActionPart]:
    """Returns the parts of a situation. It may give boons without a roll of its own, and it may concern anyone."""
    word, parts = sheet.game.vitals.boons, []
    if word:
        on_save = f"{word.capitalize()} on a save"
        parts += [
            ActionPart(word.capitalize(), ("boons",), lambda _: ["It gives", *_boons(sheet)[1:]], {"boons": 1}),
            ActionPart(
                on_save,
                ("save_boons",),
                lambda _: ["The save has", _number("save_boons", on_save, -99), word],
                {"save_boons": 1},
            ),
        ]
    for part in parts_for(sheet, is_item=False):
        if part.keys[0] not in ("makes", "repeats", "uses_of"):
            title = part.title.removesuffix(" for the target").replace(" on the target", " on them")
            keys = tuple(key for key in part.keys if key != "boons")
            parts.append(replace(part, title=title, keys=keys, words=partial(_in_a_situation, part)))
    if sheet.game.vitals.has_save_boons:
        parts.append(ActionPart("Halves, doubles or stops a hit", ("share",), _share, {"share": Share.HALF}))
    if sheet.game.vitals.has_20_plus:
        parts.append(ActionPart("Rolls twice", ("keeps",), _keeps, {"keeps": Keeps.BETTER}))
    once = "Once ticked on a roll, it is gone until its entry is used again."
    parts.append(ActionPart("Only on the next roll", ("once",), lambda _: [once], {"once": True}))
    spends = "It spends a use or a casting of its entry."
    regains = "It gives back a use or a casting of its entry."
    return [
        *parts,
        ActionPart("Decides a roll", ("settles",), _settles, {"settles": Settles.NO_EFFECT}),
        ActionPart("Counts several times", ("multiplies",), _multiplies, {"multiplies": Multiplies.DAMAGE}),
        ActionPart("Only after something else", ("follows",), _follows, {}),
        ActionPart("Needs Magic Dice or a roll", ("needs",), _needs, {}),
        ActionPart("Spends a use of its entry", ("spends_use",), lambda _: [spends], {"spends_use": True}),
        ActionPart("Regains a use of its entry", ("regains_use",), lambda _: [regains], {"regains_use": True}),
    ]


def _share(_sheet: Sheet) -> list[str | Blank]:
    choices = {Share.HALF: "halved", Share.DOUBLE: "doubled", Share.NONE: "reduced to 0"}
    return ["All the damage of that action is", _choice("share", ComboBox("Share of the damage", choices))]


def _keeps(_sheet: Sheet) -> list[str | Blank]:
    choices = {keeps: keeps.value for keeps in Keeps}
    return ["The roll is made twice, and the", _choice("keeps", ComboBox("Result that counts", choices), 100), "counts"]


def _settles(_sheet: Sheet) -> list[str | Blank]:
    return ["For its action:", _choice("settles", ComboBox("What it decides", SETTLED), 190)]


def _follows(_sheet: Sheet) -> list[str | Blank]:
    about = "What must have happened first, in the book’s words. Play shows it with this situation."
    return ["Only after", _text("follows", "Only after", "On a failure, it becomes slowed.", about, 460)]


def _needs(_sheet: Sheet) -> list[str | Blank]:
    about = "What the casting or a table’s dice must show: [dice] 3+, [sum] 8-12 or 1d6 4-5."
    return ["It needs", _text("needs", "Needs", "[dice] 3+", about)]


def _multiplies(sheet: Sheet) -> list[str | Blank]:
    word = sheet.game.vitals.boons
    choices = {Multiplies.DAMAGE: "damage"} | ({Multiplies.BOONS: word} if word else {})
    return ["Play asks how many times to count its", _choice("multiplies", ComboBox("Multiplies", choices))]


def _in_a_situation(part: ActionPart, sheet: Sheet) -> list[str | Blank]:
    """Returns the part's sentence without its boons, which are a part of their own."""
    words = part.words(sheet)
    for at, word in enumerate(words):
        if isinstance(word, Blank) and word.key in ("boons", "save_boons"):
            words = words[: at - 1] + words[at + 2 :]
    return [_OF_ANYONE.get(word, word) if isinstance(word, str) else word for word in words]
