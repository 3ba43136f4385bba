"""Applies what is typed into a stat block. Each function raises ValueError for what it cannot read."""

from typing import Any, TypeVar

from grimsheet.content.catalog import action_reader, context
from grimsheet.core.actions.action import ACTION_FIELDS, as_stored
from grimsheet.core.actions.attack_text import attack_fields, hit_fields, roll_fields
from grimsheet.core.model.quick import Quick, QuickAbility, QuickAttack, QuickSpell, TypedStat
from grimsheet.core.sheets.sheet import Game
from grimsheet.statblock.grammar.scores import ABSENT, read_score, score_text
from grimsheet.text.words import number, quoted

Row = TypeVar("Row", QuickAbility, QuickAttack)

_DASHES = ("-", "--", "−", "–", ABSENT, "none")
_OF_THE_ROLL = ("roll", "to_hit", "boons", "against", "adds_to")


def typed_score(quick: Quick, stat: str) -> str:
    """Returns a score as it was typed, or nothing for a stat that is left to the rules."""
    if stat not in quick.typed:
        return ""
    value, note = quick.typed[stat], quick.note(stat)
    return score_text(ABSENT if value is None else number(value), note)


def with_score(quick: Quick, stat: str, typed: str) -> Quick:
    """Takes "12", "110 (Regeneration)", a dash for a score that it lacks, or nothing to leave it to the rules."""
    text = " ".join(typed.split())
    if not text:
        return quick.with_stat(stat, None)
    score = read_score(ABSENT if text.lower() in _DASHES else text)
    if score is None or score.words:
        raise ValueError(f"{quoted(text)} is not a score. Type a whole number, or a dash for none.")
    return quick.with_typed(TypedStat(stat=stat, value=score.value, note="; ".join(score.notes) or None))


def with_text(game: Game, row: Row, text: str) -> Row:
    """Sets the text. The action follows it, except for parts that were set by hand."""
    before, after = _said(game, row, row.text), _said(game, row, text)
    following = [key for key in ACTION_FIELDS if (getattr(row, key) or None) == (before.get(key) or None)]
    if isinstance(row, QuickAttack):
        following = [key for key in following if key not in _OF_THE_ROLL]
    is_as_read = row.unread == before.get("unread", ()) and not isinstance(row, QuickAttack)
    unread = after.get("unread", ()) if is_as_read else row.unread_in(f"{text} {getattr(row, 'roll_note', '')}")
    return row.but(text=text, unread=unread, **{key: after.get(key) for key in following})


def _said(game: Game, row: Row, text: str) -> dict[str, Any]:
    """A special attack may be written like any other: "(melee) +3 (2d6)"."""
    said = as_stored(action_reader(game)(text))
    attack = attack_fields(f"It {text}") if isinstance(row, QuickAbility) else None
    if attack and attack["name"] == "It" and attack["damage"]:
        against = next(iter(game.vitals.targets), None)
        return said | {"against": against} | {key: attack[key] for key in ("to_hit", "boons", "damage", "damage_20")}
    return said


def with_roll(attack: QuickAttack, typed: str) -> QuickAttack:
    return attack.but(**roll_fields(typed))


def with_hit(attack: QuickAttack, typed: str) -> QuickAttack:
    return attack.but(**hit_fields(typed))


def with_name(game: Game, row: QuickAbility | QuickAttack, typed: str) -> QuickAbility | QuickAttack:
    """A whole line of a book may be pasted as a name. A spell's name brings the catalog's spell with it."""
    if isinstance(row, QuickAttack):
        fields = attack_fields(typed)
        if not fields or not fields["damage"]:  # "Sword +1" is a name
            return row.but(name=typed)
        text = fields.pop("text")
        return with_text(game, row.but(**fields), text or row.text)
    if isinstance(row, QuickSpell):
        known = context(game)
        fields = {"uses": row.uses} | QuickSpell.from_word(typed)
        if row.text != known.known_spell(row.name).get("text", ""):  # its text is the user's own
            return row.but(name=fields["name"], uses=fields["uses"])
        spell = QuickSpell.model_validate(fields, context=known)
        return spell if spell.tradition else spell.but(tradition=row.tradition)
    fields = QuickAbility.from_word(typed)
    if fields["text"] and not row.text:
        return with_text(game, row.but(name=fields["name"]), fields["text"])
    return row.but(name=typed)
