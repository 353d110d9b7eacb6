"""The right page at the right moment, and otherwise nothing. `superlearn.compiler.recall` prepares it."""
