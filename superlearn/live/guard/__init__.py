"""Holds the agent's steps against the checks of every page."""
