"""A hook process: `runner` starts it, and each event has a module with a `handle` function."""
