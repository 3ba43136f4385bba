"""Getting things back: history, the trash, backups, and what happens when something goes wrong."""
