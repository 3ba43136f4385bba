"""Packs, the content editor, house rules and updates. Only `commands` is needed to start the window."""
