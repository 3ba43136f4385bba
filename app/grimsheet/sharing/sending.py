"""Records leave a library through here, so that the file can be merged when it comes back."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any, Protocol

from grimsheet.sharing.outgoing import Outgoing
from grimsheet.sharing.party import Watch


class Sender(Protocol):
    """The part of the library that remembers what has left it."""

    def stamped(self, records: Iterable[Any]) -> list[Any]: ...


def sent(library: Sender, views: Outgoing, watch: Watch = iter) -> Outgoing:
    """Has the library remember these records as sent, and returns them stamped. Write the result unchanged."""
    return replace(
        views,
        characters=library.stamped(watch(views.characters)),
        documents=library.stamped(views.documents),
        packs=library.stamped(views.packs),
    )
