"""Turns events into trace records."""
