"""One palette in two themes, with an accent for each game; fonts and icons."""
