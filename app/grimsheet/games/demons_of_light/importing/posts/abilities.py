"""Makes one action of the abilities of a template. Each after the first that does something is a situation."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from grimsheet.core.actions.action import MOST_SITUATIONS

Fields = dict[str, Any]
ReadAction = Callable[[str], Fields]

_LISTS = ("effects", "measures", "unread")
_USES = ("uses", "uses_per")


def template_action(abilities: Sequence[tuple[str, str]], read_action: ReadAction) -> Fields:
    """Returns the action fields, `effects` and `unread` of these abilities, each a name and a text."""
    action: Fields = {}
    lists: Fields = {key: [] for key in _LISTS}
    situations: list[Fields] = []
    for name, text in abilities:
        own = dict(read_action(text))
        told = own.pop("situations", [])
        for key in _LISTS if not action or own.keys() <= {*_LISTS} else ("effects", "unread"):
            lists[key] += own.pop(key, ())
        is_second = bool(own and action)
        if is_second:
            situations.append({"words": name} | own)
        for situation in told:
            named = {"words": f"{name}: {situation['words']}"} if len(abilities) > 1 else {}
            situations.append((_apart(situation, own) if is_second else situation) | named)
        action = action or own
    lists["unread"] += [situation["words"] for situation in situations[MOST_SITUATIONS:]]
    lists |= {key: list(dict.fromkeys(lists[key])) for key in ("measures", "unread")}
    return action | lists | {"situations": situations[:MOST_SITUATIONS]}


def _apart(situation: Fields, ability: Mapping[str, Any]) -> Fields:
    """Returns a situation of a second ability, which must not join the first ability's action or spend its uses."""
    uses = {key: ability[key] for key in _USES if key in ability and situation.get("spends_use")}
    is_joined = situation.get("applies") in ("added", "instead")
    return {
        key: value for key, value in situation.items() if key != "spends_use" and not (is_joined and key == "applies")
    } | uses
