"""Derives what hooks look up from the pages."""
