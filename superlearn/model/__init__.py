"""Calls a model: after the user was told, within the caps, and in the ledger."""
