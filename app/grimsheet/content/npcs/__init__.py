"""What NPCs are generated from: roles, themes and townsfolk, and the choices among them."""
