"""Changes to the user's own files: drafted with their evidence and a diff, and made only after a yes."""
