"""How guards match calls. `rules` is imported only when a call holds a word that some guard is filed under."""
