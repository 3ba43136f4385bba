"""A campaign. Its characters and encounters name it by its id, so adding one does not change this record."""

from grimsheet.core.record import Name, Prose
from grimsheet.encounters.document import Document


class Campaign(Document):
    kind = "campaign"

    gm_notes: Prose = ""
    packs: tuple[Name, ...] = ()  # by name
