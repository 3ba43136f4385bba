"""What changes at the table."""

from grimsheet.core.record import Record


class Play(Record):
    pass
