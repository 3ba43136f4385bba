"""Reads a wizard's school, which gives a perk and a drawback and leaves its templates to the usual wizard's."""

import re
from collections.abc import Sequence

from grimsheet.content.book_text import Found, TextLine
from grimsheet.content.prose.figures import figure_phrases
from grimsheet.games.demons_of_light.character import Class
from grimsheet.games.demons_of_light.importing.posts.abilities import ReadAction, template_action
from grimsheet.games.demons_of_light.importing.posts.bonuses import EACH_TEMPLATE
from grimsheet.games.demons_of_light.importing.posts.classes import (
    description_figures,
    starting_gear,
    with_labels_joined,
)
from grimsheet.games.demons_of_light.importing.posts.lines import is_title, name_in, opens_section, prose

NO_TEMPLATES = "It lists no templates. Each gives a Magic Die and a spell slot, and A also its perk and drawback."

_PART = re.compile(r"(?:• )?(?P<name>perks?|drawbacks?|cantrips?)(?:: ?(?P<text>.*))?", re.IGNORECASE)


def school(lines: Sequence[TextLine], read_action: ReadAction) -> Found | None:
    """Returns the class of a post that has a title, one perk and one drawback. `lines` hold none of its spells."""
    parts = {at: found for at, line in enumerate(lines) if (found := _PART.fullmatch(line.text))}
    kinds = [found["name"].lower().removesuffix("s") for found in parts.values()]
    if kinds.count("perk") != 1 or kinds.count("drawback") != 1 or 0 in parts or not is_title(lines[0]):
        return None
    abilities, taken = [], {0}
    for at, found in parts.items():
        end = _end(lines, at, is_run_in=bool(found["text"]))
        body = [lines[at]._replace(text=found["text"], is_heading=False)] if found["text"] else []
        abilities.append((found["name"].capitalize(), prose([*body, *lines[at + 1 : end]])))
        taken |= {*range(at, end)}
    first = template_action(abilities, read_action) | {
        "name": ", ".join(name for name, _ in abilities),
        "text": "\n".join(f"{name}: {text}" for name, text in abilities),
    }
    rest = with_labels_joined([line for at, line in enumerate(lines) if at not in taken])
    fields = {"name": name_in(lines[0].text), "caster": True, "gear": starting_gear(rest), "templates": [first]}
    text = prose(rest)
    unread = [*filter(EACH_TEMPLATE.search, figure_phrases(text)), *description_figures(text)]
    return Found(Class, lines[0].number, fields, [text], [NO_TEMPLATES], unread=unread)


def _end(lines: Sequence[TextLine], start: int, is_run_in: bool) -> int:
    """Returns where a part ends: after its first paragraph, and any list that follows."""
    for at in range(start + 1, len(lines)):
        line = lines[at]
        is_item = bool(re.match(r"•|[0-9]{1,2}[.)] ", line.text))
        has_text = is_run_in or at > start + 1
        if line.is_heading or opens_section(line) or (has_text and line.opens_paragraph and not is_item):
            return at
    return len(lines)
