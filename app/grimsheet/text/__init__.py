"""Wording, and the messages for input that is refused. It knows no game and no record."""
