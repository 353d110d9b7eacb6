"""Writes the file that `superlearn.live.base.cache` reads."""

import itertools
import math
import os

import orjson

from superlearn.live.base.cache import FORMAT, OFFSET_BYTES, bucket_of


def cache_bytes(header: dict[str, object], entries: dict[str, object]) -> bytes:
    count = _prime_from(len(entries) // 2 + 2)
    buckets: list[dict[str, object]] = [{} for _ in range(count)]
    for key, value in entries.items():
        buckets[bucket_of(key, count)][key] = value
    blobs = [orjson.dumps(bucket) if bucket else b"" for bucket in buckets]
    offsets = list(itertools.accumulate(map(len, blobs), initial=(count + 1) * OFFSET_BYTES))
    full_header = {**header, "format": FORMAT, "buckets": count, "size": offsets[-1], "build": os.urandom(6).hex()}
    table = b"".join(offset.to_bytes(OFFSET_BYTES) for offset in offsets)
    return b"".join([orjson.dumps(full_header), b"\n", table, *blobs])


def _prime_from(number: int) -> int:
    """A key is hashed by reading it as one big number, which only a prime modulus spreads evenly."""
    candidates = itertools.count(max(number, 263))
    return next(n for n in candidates if all(n % factor for factor in range(2, math.isqrt(n) + 1)))
