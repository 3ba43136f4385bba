"""The character file, its upgrades and its error messages."""
