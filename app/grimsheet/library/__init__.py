"""The user's characters, history, packs and roll log in one SQLite file, and its backups. The only user of sqlmodel."""
