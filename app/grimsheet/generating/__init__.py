"""Makes NPCs and finishes characters, through each game's own `generator` module."""
