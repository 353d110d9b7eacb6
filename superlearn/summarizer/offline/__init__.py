"""Finds rules in what the user typed, with no model.

`prose` splits a prompt, `clause` matches each sentence against the shapes in `languages/`, `judge` weighs each
match, and `reading` lets the sentences around it and the turn before (`context`) have their say.
"""

from superlearn.summarizer.offline.candidates import Reading, extract, read
from superlearn.summarizer.offline.prose import sentences
from superlearn.summarizer.offline.wording import instruction

__all__ = ["Reading", "extract", "instruction", "read", "sentences"]
