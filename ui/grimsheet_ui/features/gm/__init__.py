"""The GM’s tools. None is imported at start-up: the shell imports each when it is first used."""
