"""Grimsheet's public functions. Everything in its sub-packages is internal; see docs/interface.md."""

from typing import TYPE_CHECKING

from grimsheet.version import __version__

if TYPE_CHECKING:
    from grimsheet.api import GrimsheetError, evaluate, load, save, write_blank, write_pdf

__all__ = ["GrimsheetError", "__version__", "evaluate", "load", "save", "write_blank", "write_pdf"]


def __getattr__(name: str) -> object:
    # Late, so that the window can paint before pydantic is imported.
    if name not in __all__:
        raise AttributeError(f"module 'grimsheet' has no attribute {name!r}")
    from grimsheet import api

    return getattr(api, name)
