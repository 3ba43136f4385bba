"""The Story and Journal pages: who a character is, who goes with it, and what it has been through."""
