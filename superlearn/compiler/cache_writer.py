"""Writes the file that `superlearn.live.base.cache` reads: whole, or by changing only the buckets of a few pages."""

import bisect
import itertools
import math
import os
import struct
from dataclasses import dataclass, field
from typing import Any

import orjson

from superlearn.live.base.cache import FORMAT, OFFSET_BYTES, bucket_of
from superlearn.live.recall.by_words import MOST_POSTINGS

Posting = list[Any]  # its page's topic comes first
_MOST_TESTED = 160  # where a hook tests each posting, as with globs, many may share a key and few fit


@dataclass
class Entries:
    """What some pages put in the cache. The key of a value ends in its page's topic."""

    values: dict[str, object] = field(default_factory=dict)
    postings: dict[str, list[Posting]] = field(default_factory=dict)

    def post(self, key: str, *posting: object) -> None:
        postings = self.postings.setdefault(key, [])
        if postings[-1:] != [list(posting)]:
            postings.append(list(posting))

    def merged(self) -> dict[str, Any]:
        found: dict[str, Any] = dict(self.values)
        for key, postings in self.postings.items():
            found[key] = _bounded(key, postings)
            if more := len(postings) - len(found[key]):
                found[f"more:{key}"] = more
        return found


def whole_cache(header: dict[str, object], entries: Entries) -> bytes:
    merged = entries.merged()
    count = _prime_from(len(merged) // 2 + 2)
    buckets: list[dict[str, object]] = [{} for _ in range(count)]
    for key, value in merged.items():
        buckets[bucket_of(key, count)][key] = value
    blobs = [orjson.dumps(bucket) if bucket else b"" for bucket in buckets]
    return _joined(header, list(map(len, blobs)), blobs)


def patched_cache(old: bytes, header: dict[str, object], changed: set[str], entries: Entries) -> bytes:
    """Without all that the `changed` topics had, and with `entries`. A bounded list refills at the next whole build."""
    first_line, _, body = old.partition(b"\n")
    count = orjson.loads(first_line)["buckets"]
    offsets = struct.unpack_from(f">{count + 1}I", body)
    buckets: dict[int, dict[str, Any]] = {}

    def bucket(number: int) -> dict[str, Any]:
        if number not in buckets:
            buckets[number] = orjson.loads(body[offsets[number] : offsets[number + 1]] or b"{}")
        return buckets[number]

    for topic in changed:
        name, at = orjson.dumps(topic)[1:], offsets[0]
        while (at := body.find(name, at)) >= 0:
            number = bisect.bisect_right(offsets, at) - 1
            _remove(bucket(number), topic)
            at = offsets[number + 1]
    for key, value in entries.values.items():
        bucket(bucket_of(key, count))[key] = value
    for key, postings in entries.postings.items():
        both = bucket(bucket_of(key, count)).get(key, []) + postings
        bucket(bucket_of(key, count))[key] = kept = _bounded(key, both)
        if more := len(both) - len(kept):
            counts = bucket(bucket_of(f"more:{key}", count))
            counts[f"more:{key}"] = counts.get(f"more:{key}", 0) + more
    sizes, pieces, copied = [end - start for start, end in itertools.pairwise(offsets)], [], offsets[0]
    for number in sorted(buckets):
        pieces += [body[copied : offsets[number]], orjson.dumps(buckets[number])]
        sizes[number], copied = len(pieces[-1]), offsets[number + 1]
    return _joined(header, sizes, [*pieces, body[copied:]])


def cache_without(old: bytes, topics: set[str]) -> bytes:
    """With no word of these pages left, for a cache that only another home can build again."""
    first_line, _, body = old.partition(b"\n")
    header, merged = orjson.loads(first_line), dict[str, Any]()
    for start, end in itertools.pairwise(struct.unpack_from(f">{header['buckets'] + 1}I", body)):
        merged |= orjson.loads(body[start:end] or b"{}")
    for topic in topics:
        _remove(merged, topic)
    for name in ("index", "corrections"):
        merged[name] = [card for card in merged.get(name, ()) if card["topic"] not in topics]
    left = {key: value for key, value in merged.items() if merged.get(key.removeprefix("more:")) != []}
    return whole_cache(header | {"build": os.urandom(6).hex(), "fingerprint": "stale"}, Entries(values=left))


def _remove(bucket: dict[str, Any], topic: str) -> None:
    for key, value in list(bucket.items()):
        if not isinstance(value, list):
            if key.endswith(f":{topic}") and not key.startswith("more:"):
                del bucket[key]
        elif value and isinstance(value[0], list):
            bucket[key] = [posting for posting in value if posting[0] != topic]


def _bounded(key: str, postings: list[Posting]) -> list[Posting]:
    """Recall keeps the best. Every check stays."""
    most = MOST_POSTINGS if key.startswith(("recall:word ", "stake:")) else _MOST_TESTED
    if len(postings) <= most or not key.startswith(("recall:", "stake:")):
        return postings
    return sorted(postings, key=lambda posting: posting[1], reverse=True)[:most]


def _joined(header: dict[str, object], sizes: list[int], pieces: list[bytes]) -> bytes:
    offsets = list(itertools.accumulate(sizes, initial=(len(sizes) + 1) * OFFSET_BYTES))
    full_header = {"build": os.urandom(6).hex(), **header, "format": FORMAT, "buckets": len(sizes), "size": offsets[-1]}
    return b"".join([orjson.dumps(full_header), b"\n", struct.pack(f">{len(offsets)}I", *offsets), *pieces])


def _prime_from(number: int) -> int:
    """A key is hashed by reading it as one big number, which only a prime modulus spreads evenly."""
    candidates = itertools.count(max(number, 1009))
    return next(n for n in candidates if all(n % factor for factor in range(2, math.isqrt(n) + 1)))
