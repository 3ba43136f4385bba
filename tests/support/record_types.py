import importlib
import pkgutil

import grimsheet
from grimsheet.core.records.record import Record


def record_types():
    for module in pkgutil.walk_packages(grimsheet.__path__, "grimsheet."):
        importlib.import_module(module.name)
    waiting, found = [Record], set()
    while waiting:
        below = waiting.pop().__subclasses__()
        found.update(below)
        waiting += below
    return [record_type for record_type in found if record_type.__module__.startswith("grimsheet.")]
