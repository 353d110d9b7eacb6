"""Has a model turn each page into checks and cues, once for each wording. Code proves a check before it is used."""
