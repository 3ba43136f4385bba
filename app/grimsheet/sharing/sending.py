"""Records leave a library through here, so that the file can be merged when it comes back."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from typing import Any, Protocol

from grimsheet.core.model.character import Character
from grimsheet.sharing.outgoing import Outgoing


class Sender(Protocol):
    """The part of the library that remembers what has left it."""

    def stamped(self, records: Iterable[Any]) -> list[Any]: ...


def sent(
    library: Sender, views: Outgoing, watch: Callable[[Sequence[Character]], Iterable[Character]] = iter
) -> Outgoing:
    """Has the library remember these records as sent, and returns them stamped. Write the result unchanged."""
    return replace(
        views,
        characters=library.stamped(watch(views.characters)),
        documents=library.stamped(views.documents),
        packs=library.stamped(views.packs),
    )
