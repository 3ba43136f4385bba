"""Reads and writes a list of names as one text, for a form's field, a pack or a spreadsheet's cell."""

import re
from collections.abc import Iterable

_QUOTED = r'"((?:[^"]|"")*)"\s*(?=[,;\n]|$)'
_THOUSANDS = r"[0-9]{1,3}(?:,[0-9]{3})+(?= [^\W\d])"  # "1,000 gp"
_ITEM = re.compile(rf"\s*(?:{_QUOTED}|((?:{_THOUSANDS})?(?:\([^()]*\)|[^,;\n])+))")


def split(text: str) -> list[str]:
    """Splits a list at commas, semicolons or line breaks. Those within quotes or brackets belong to a name."""
    names = (inner.replace('""', '"') or bare for inner, bare in _ITEM.findall(text))
    return [name.strip() for name in names if name.strip()]


def joined(names: Iterable[str]) -> str:
    """Writes names so that `split` gives them back."""
    return ", ".join('"' + name.replace('"', '""') + '"' if re.search(r'[,;\n"]', name) else name for name in names)
