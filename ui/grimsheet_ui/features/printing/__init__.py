"""The print dialog, and stat blocks for the clipboard."""
