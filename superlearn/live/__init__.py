"""All that runs inside a hook, on the standard library alone.

A hook's time is its imports. On the usual path nothing here loads `re`, `json`, `typing`, `pathlib`, `dataclasses`,
`datetime`, `hashlib` or `contextlib`; a rare path imports what it needs where it needs it.
"""
