"""Reads a shell line: its words, its simple commands, and what each really starts or touches."""
