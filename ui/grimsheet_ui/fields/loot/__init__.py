"""An encounter's loot and a party's stash."""
