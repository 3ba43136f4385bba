"""Encounters and campaigns: the records that name characters."""
