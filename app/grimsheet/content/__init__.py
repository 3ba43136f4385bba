"""The content on offer: catalogs, packs, updates of copied entries, and the generator's roles."""
