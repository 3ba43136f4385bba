"""The Notes and Numbers pages, which every game has."""
