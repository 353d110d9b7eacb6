"""Learns from a failed command and the variation that worked."""

from superlearn.summarizer.fixes.pairing import find_fixes, pitfall_of

__all__ = ["find_fixes", "pitfall_of"]
