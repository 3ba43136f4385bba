"""Tables that give each creature one line: the party's defences, and minions."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from grimsheet.core.model.story import LOOKS
from grimsheet.core.sheets.blocks import Abilities, Ability, Score, Table
from grimsheet.printing.contents.card_contents import CardContents, attack_lines, attacks_text, card_contents
from grimsheet.printing.contents.printable import CardMember, PrintableSheet
from grimsheet.statblock.sections import NOTES
from grimsheet.text.words import dotted, number

MINIONS = "Minions"


def party_tables(party: Sequence[PrintableSheet], large: bool) -> list[Table]:
    """Returns tables of the party's defences, with a column for wounds. Those with the same attributes share one."""
    alike: dict[tuple[str, ...], list[tuple[PrintableSheet, CardContents]]] = {}
    for member in party:
        contents = card_contents(member)
        alike.setdefault(tuple(score.label for score in contents.attributes), []).append((member, contents))
    return [_party_table("" if at else "Party", members, large) for at, members in enumerate(alike.values())]


def _party_table(title: str, members: Sequence[tuple[PrintableSheet, CardContents]], is_narrow: bool) -> Table:
    """Has a column for each figure that is among any member's vitals."""
    columns = {score.label: score for member, _ in members for score in _vitals(member)}
    labels = [_abbreviated(score) if is_narrow else score.label for score in columns.values()]
    labels += [score.label[:3] for score in members[0][1].attributes]
    rows = []
    for member, contents in members:
        own = {score.label: score.value for score in (*contents.lesser, *member.vitals)}
        figures = (own.get(label, "–") for label in columns)
        rows.append((member.name, *figures, *(score.value for score in contents.attributes), ""))
    return Table(title, ("Name", *labels, "Wounds"), (3.5, *[1] * len(labels), 2), tuple(rows))


def party_overview(party: Sequence[PrintableSheet], large: bool) -> list[Table | Abilities]:
    """Returns the party's tables, and then what each member is, how it attacks, and any GM notes on it."""
    lines = []
    for member in party:
        contents = card_contents(member)
        text = attacks_text(contents) + (f"\nGM notes: {contents.secret}" if contents.secret else "")
        lines.append(Ability(member.name, dotted(member.standing, member.summary), text))
    return [*party_tables(party, large), Abilities("", tuple(lines))]


def minion_tables(minions: Sequence[tuple[PrintableSheet, CardContents]], with_attacks: bool) -> list[Table]:
    """Returns tables with a line for each minion. Those with the same columns share a table."""
    tables: dict[tuple[str, ...], list[tuple[str, ...]]] = {}
    for minion, contents in minions:
        labels, values = _figures(minion, contents)
        attacks = [attacks_text(contents)] if with_attacks else []
        for at, member in enumerate(minion.members or contents.members[:1] or [CardMember("", ())], 1):
            name = f"{minion.name} {member.name or at}" if minion.members else minion.name
            tables.setdefault(labels, []).append((name, *values, *attacks, _wounds(member)))
    last = {"Attacks": 3.5, "Hurt": 1.6} if with_attacks else {"Hurt": 1.6}
    return [
        Table("", (MINIONS, *labels, *last), (3.5, *[0.9] * len(labels), *last.values()), tuple(rows))
        for labels, rows in tables.items()
    ]


def minion_remarks(minions: Sequence[tuple[PrintableSheet, CardContents]]) -> list[Ability]:
    """Returns what the lines have no room for, once for all. Its `kind` says whose it is, unless that is plain."""
    owners: dict[Ability, dict[str, None]] = {}
    for minion, contents in minions:
        for remark in _remarks(contents):
            owners.setdefault(remark, {})[minion.name] = None

    def whose(remark: Ability) -> str:
        with_attack = {minion.name for minion, contents in minions if remark.name in _attack_names(contents)}
        is_plain = set(owners[remark]) in (with_attack, {minion.name for minion, _ in minions})
        return "" if is_plain else ", ".join(owners[remark])

    return [replace(remark, kind=whose(remark)) for remark in owners]


def _attack_names(contents: CardContents) -> list[object]:
    return [row[0] for row in contents.attacks.rows] if contents.attacks else []


def _vitals(printable: PrintableSheet) -> list[Score]:
    return [*reversed(printable.vitals[:2]), *printable.vitals[2:4]]


def _figures(printable: PrintableSheet, contents: CardContents) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """Returns the headings and the values of a creature's defences and attributes."""
    scores = _vitals(printable)
    labels = list(map(_abbreviated, scores))
    labels += [score.label[:3] for score in contents.attributes]
    return tuple(labels), tuple(score.value for score in (*scores, *contents.attributes))


def _abbreviated(score: Score) -> str:
    """Shortens "Max HP" to "HP", "Armor Rating" to "AR" and "Defense" to "Def."."""
    *others, last = score.label.split()
    if others:
        return last if last.isupper() else "".join(word[0] for word in (*others, last)).upper()
    return f"{last[:4].removesuffix('e')}." if len(last) > 6 else last


def _wounds(member: CardMember) -> str:
    """Returns what a printout of current values says of a minion. Otherwise it is empty, to write in."""
    lost = member.tracks[0].crossed if member.tracks else 0
    return dotted(number(lost) if lost else "", member.note)


def _remarks(contents: CardContents) -> Iterator[Ability]:
    """Yields what a minion's line has no room for, and that a fight needs or the GM wrote."""
    for name, _roll, _damage, rest in attack_lines(contents.attacks) if contents.attacks else ():
        if rest:
            yield Ability(name, text=rest)
    if contents.attacks and contents.attacks.aside:
        yield Ability(contents.attacks.title, text=contents.attacks.aside)
    yield from (Ability(score.label, text=score.note) for score in contents.lesser if not score.value)
    for block in contents.lists:
        for ability in block.abilities if isinstance(block, Abilities) else ():
            if not (ability.incidental or ability.minor):
                uses = f"uses: {ability.boxes}" if ability.boxes else ""
                yield Ability(ability.name, text=ability.text, facts=dotted(uses, ability.facts))
    yield from (Ability(block.title, text=block.text) for block in contents.closing if block.key == NOTES)
    yield from (line for line in contents.story if not line.incidental and line.name != LOOKS)
