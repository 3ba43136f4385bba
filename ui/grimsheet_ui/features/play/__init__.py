"""At the table: what the games’ Play pages share, and the GM’s group screen."""
