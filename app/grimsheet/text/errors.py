"""Errors whose message is fit to show to the user."""


class GrimsheetError(Exception):
    """Something could not be read, written or stored. Nothing was changed."""


class Cancelled(GrimsheetError):
    def __init__(self) -> None:
        super().__init__("Cancelled. Nothing was changed.")
