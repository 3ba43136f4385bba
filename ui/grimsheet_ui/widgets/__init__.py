"""Widgets that the pages of all games are composed from."""
