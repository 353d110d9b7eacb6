"""Code review findings: the log in `.claude/reviews/`, and the patterns in it."""
