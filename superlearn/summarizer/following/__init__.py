"""Keeps pages in line with the instruction files that the user follows."""
