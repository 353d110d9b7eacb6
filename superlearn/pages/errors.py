"""The one error that is the user's to act on."""


class SuperlearnError(Exception):
    """A failure whose message names the file or value at fault, and the cause."""
