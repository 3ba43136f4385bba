"""Errors whose message is fit to show to the user."""


class GrimsheetError(Exception):
    """Something could not be read, written or stored. Nothing was changed."""
