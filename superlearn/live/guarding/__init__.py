"""How guards match calls. None of it is imported until a call holds a word that some guard is filed under."""
