"""One module for each coding agent: payloads in, replies out."""
