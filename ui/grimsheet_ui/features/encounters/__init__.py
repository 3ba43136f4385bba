"""Encounters: preparing a fight, its forecast, and running it."""
