"""Turns the trace into candidates for the gate."""
