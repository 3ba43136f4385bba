"""The window around a game's pages: menus, roster, character view and sidebar."""
