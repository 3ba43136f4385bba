"""Draws Sheets as PDF pages. The only user of reportlab; knows no game.

A `PrintableSheet` holds the blocks to print. Blocks become `Strip`s of `Mark`s, a layout places the strips on `Page`s,
and `canvas` draws them.
"""
