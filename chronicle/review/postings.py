"""For each term, the entries that have it, as one bit for each entry number.

Eighty years are two dozen short rows for a term. So any filter, on any page, costs a few small
reads and an `&`, however much or little it matches.
"""

import zlib
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any, Self

from django.db.models import QuerySet

from campaign.prepared import prepared
from chronicle.review.models import Posting

BLOCK = 4096

Bits = dict[tuple[str, int], int]
"""For one block: by term and audience, the entries that have it."""


@dataclass(frozen=True)
class Numbers:
    """A set of entry numbers."""

    blocks: dict[int, int]

    def __and__(self, other: Self) -> "Numbers":
        shared = self.blocks.keys() & other.blocks.keys()
        return Numbers({block: self.blocks[block] & other.blocks[block] for block in shared})

    def __contains__(self, number: int) -> bool:
        block, place = divmod(number, BLOCK)
        return bool(self.blocks.get(block, 0) >> place & 1)

    def __iter__(self) -> Iterator[int]:
        for block in sorted(self.blocks):
            yield from reversed(list(self._falling(block, BLOCK)))

    def down_from(self, before: int) -> Iterator[int]:
        for block in sorted(self.blocks, reverse=True):
            yield from self._falling(block, min(max(before - block * BLOCK, 0), BLOCK))

    def _falling(self, block: int, width: int) -> Iterator[int]:
        bits = self.blocks[block] & (1 << width) - 1
        while bits:
            place = bits.bit_length() - 1
            bits ^= 1 << place
            yield block * BLOCK + place


def having(campaign: int, audience: int, term: str, *, as_prefix: bool = False) -> Numbers:
    first = term.encode()
    # No UTF-8 has this byte, so it sorts after everything that starts with the term.
    last = first + b"\xff" if as_prefix else first
    blocks: dict[int, int] = defaultdict(int)
    for block, bits in _postings(campaign, audience, first, last):
        blocks[block] |= _unpacked(bits)
    return Numbers(blocks)


def bits_of(entries: Iterable[tuple[int, int, Iterable[str]]]) -> Bits:
    """`entries` are of one block, each as its number, audience and terms."""
    bits: Bits = defaultdict(int)
    for number, audience, terms in entries:
        bit = 1 << number % BLOCK
        for term in terms:
            bits[term, audience] |= bit
    return bits


def add(campaign: int, block: int, bits: Bits) -> None:
    merged = {(term.encode(), audience): each for (term, audience), each in bits.items()}
    stored = Posting.objects.filter(
        bookmark=campaign, block=block, term__in=[term for term, _ in merged]
    )
    for term, audience, old in stored.values_list("term", "audience", "bits"):
        if (key := (bytes(term), audience)) in merged:
            merged[key] |= _unpacked(old)
    Posting.objects.bulk_create(
        (
            Posting(bookmark_id=campaign, term=term, block=block, audience=who, bits=_packed(each))
            for (term, who), each in merged.items()
        ),
        update_conflicts=True,
        unique_fields=["bookmark", "term", "block", "audience"],
        update_fields=["bits"],
    )


def _packed(bits: int) -> bytes:
    return zlib.compress(bits.to_bytes(BLOCK // 8, "little"), level=1)


def _unpacked(stored: bytes | memoryview) -> int:
    return int.from_bytes(zlib.decompress(stored), "little")


@prepared
def _postings(campaign: int, audience: int, first: bytes, last: bytes) -> QuerySet[Posting, Any]:
    visible = Posting.objects.filter(bookmark=campaign, audience__lte=audience)
    return visible.filter(term__gte=first, term__lte=last).values_list("block", "bits")
