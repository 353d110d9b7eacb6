"""What a page stops before it runs: derived from the words of a correction, backtested, then compiled."""
