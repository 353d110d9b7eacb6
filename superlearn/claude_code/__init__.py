"""Claude Code's own files: settings, transcripts and skills."""
