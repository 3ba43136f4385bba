"""The user's characters, in one SQLite file. The only user of sqlmodel."""
