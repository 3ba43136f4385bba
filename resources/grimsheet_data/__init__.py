"""Each game's figures, content and examples, and the icons."""
