"""Reads, upgrades and writes files: characters, packs, spreadsheets and PDFs."""
