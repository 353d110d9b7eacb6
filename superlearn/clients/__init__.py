"""All that the library knows of each coding agent: its settings, transcripts and model."""
