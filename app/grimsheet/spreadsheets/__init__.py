"""Cells, rows and columns of CSV files and workbooks. It knows no game."""
