"""The parts of the window around a game's own pages, and the pages that every game has."""
