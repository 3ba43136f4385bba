"""Widgets that are bound to a character, and what a game hands to the window."""
