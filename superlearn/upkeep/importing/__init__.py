"""Reads other tools' stores. Each reader yields entries, and `run` takes them through the gate."""
