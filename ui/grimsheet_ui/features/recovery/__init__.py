"""Getting things back: history, the trash, backups, and imports that clash with a stored character."""
