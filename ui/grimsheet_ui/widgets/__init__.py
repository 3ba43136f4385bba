"""Widgets that know no character: dialogs, lists, tables, controls and layouts."""
