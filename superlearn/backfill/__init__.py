"""Learns from the transcripts that a user already has, through the same code as the hooks."""

from superlearn.backfill.run import ModelRun, Result, backfill, have_model_read

__all__ = ["ModelRun", "Result", "backfill", "have_model_read"]
