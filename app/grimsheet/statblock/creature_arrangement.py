"""Arranges a creature's page as blocks, in the same way for all games."""

from collections.abc import Iterable

from grimsheet.core.belongings.wording import coins_block, gear_text, stored_blocks
from grimsheet.core.model.quick import Quick, QuickAbility
from grimsheet.core.sheets.blocks import (
    Abilities,
    Ability,
    Arrangement,
    Scores,
    Table,
    Text,
    Tracks,
    flattened,
)
from grimsheet.core.sheets.sheet import Sheet
from grimsheet.core.sheets.sheet_actions import with_uses
from grimsheet.statblock.creature_lines import NOTE_LABELS, missing_numbers
from grimsheet.statblock.grammar.attacks import hit_text, roll_text
from grimsheet.statblock.grammar.entries import immune_text

# The section key of each of a creature's lists of paragraphs.
_LISTS = {
    "abilities": "abilities",
    "special_attacks": "special-attacks",
    "special_actions": "special-actions",
    "spells": "spells",
    "end_of_round": "end-of-round",
}
CREATURE_KEYS = ("nature", "attacks", "riders", *_LISTS.values())  # what a creature's lines say instead


def arrange_creature(sheet: Sheet) -> Arrangement:
    """Arranges a creature's page. The attributes and the boxes to tick come from its game's arrangement."""
    quick = sheet.character.typed_in
    vitals, blocks = sheet.game.vitals, list(flattened(sheet.game.arrange(sheet).front))
    attributes = next(block for block in blocks if isinstance(block, Scores))
    tracks = next(block for block in blocks if isinstance(block, Tracks))
    block = vitals.block
    lacking = {key for key, value in quick.typed.items() if value is None}
    shown = dict.fromkeys([*sheet.vitals, *(key for key in quick.typed if key in sheet.stats)])
    scores = [sheet.score(key, quick.note(key)) for key in shown if key not in (*vitals.attributes, block.rating)]
    return Arrangement(
        front=(
            attributes,
            Scores("Defences", tuple(scores), key="defences"),
            Tracks(
                tracks.title,
                tuple(track for track in tracks.tracks if track.boxes and track.counts not in lacking),
                key=tracks.key,
            ),
            Abilities("Nature", _nature(quick), key="nature"),
            _attacks(sheet, quick),
            Abilities(
                "On a hit",
                _printed(sheet, [rider for attack in quick.attacks for rider in attack.riders]),
                key="riders",
            ),
            *(
                Abilities(block.title(field), _printed(sheet, getattr(quick, field)), cards=True, key=key)
                for field, key in _LISTS.items()
            ),
            Text("Gear", gear_text(sheet.character.inventory), key="gear"),
            *stored_blocks(sheet.character),
            coins_block(sheet.character),
        )
    )


def _nature(quick: Quick) -> tuple[Ability, ...]:
    lines = [("Size", quick.size), *((label, getattr(quick, field)) for field, label in NOTE_LABELS.items())]
    lines += [("Immune", immune_text(quick.immune)), *((detail.name, detail.text) for detail in quick.details)]
    return tuple(Ability(name, text=text) for name, text in lines if text)


def _attacks(sheet: Sheet, quick: Quick) -> Table:
    vitals = sheet.game.vitals
    rows = [
        (
            f"{attack.name} ({attack.reach})" if attack.reach else attack.name,
            roll_text(attack, vitals),
            hit_text(attack, on_paper=True),
            f"{attack.text} {missing_numbers(sheet, attack, on_paper=True)}".strip(),
        )
        for attack in quick.attacks
    ]
    columns = 4 if any(row[3] for row in rows) else 3
    shares = (3, 2.4 if any(attack.boons for attack in quick.attacks) else 1.3, 3, 5)
    headings = ("Attack", vitals.to_hit, "Damage", "Effect")
    cells = tuple(row[:columns] for row in rows)
    return Table("Attacks", headings[:columns], shares[:columns], cells, spare=1, key="attacks")


def _printed(sheet: Sheet, abilities: Iterable[QuickAbility]) -> tuple[Ability, ...]:
    found = []
    for ability in abilities:
        text = (
            f"{ability.text} {missing_numbers(sheet, ability.but(uses=None), on_paper=True)}".strip()
        )  # its uses are boxes
        found.append(with_uses(Ability(ability.name, getattr(ability, "tradition", ""), text), sheet))
    return tuple(found)
