"""What is understood of a sentence with no model. Only plain forms are read, and the rest is declined."""
