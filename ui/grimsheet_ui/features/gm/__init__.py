"""The GM’s tools. Only `commands` is imported at start-up; it imports each of the others when it is wanted."""
