"""The content on offer: catalogs, read from TOML."""
