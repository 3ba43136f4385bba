"""The one import. It is here, and no feature, since it draws on the forms of several."""
