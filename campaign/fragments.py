from collections.abc import Hashable
from functools import lru_cache

from django.template.loader import render_to_string
from django.utils.safestring import SafeString

BLANK = "\0"
"""No form accepts this character, so nobody's text holds it."""


class _NumberToCome(int):
    def __str__(self) -> str:
        return BLANK


@lru_cache(maxsize=8192)
def fragment(template: str, **context: Hashable) -> SafeString:
    """A template that depends on these values alone, rendered once.

    A sheet has eighty rows and the GM's screen five hundred cells, and few change between visits.
    """
    return render_to_string(template, context)


def numbered_fragment(template: str, number: int, **context: Hashable) -> SafeString:
    """A fragment that is the same for many entries, but for the `number` that it prints."""
    with_blanks = fragment(template, number=_NumberToCome(), **context)
    return SafeString(with_blanks.replace(BLANK, str(number)))
