"""Campaigns: the switcher, a campaign’s page, and moving characters in and out."""
