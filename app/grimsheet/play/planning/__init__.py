"""Actions and turns in plain numbers, before anything is rolled."""
