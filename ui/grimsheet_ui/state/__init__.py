"""The open library and character: the editor, its undo steps, saving, and the binding of widgets."""
