"""The panels that show an encounter's forecast and balance it."""
