from collections.abc import Hashable, Mapping
from functools import cache, lru_cache

from django.template.loader import render_to_string
from django.utils.html import conditional_escape
from django.utils.safestring import SafeString


class _Blank(int):
    """An int, so that it can stand for an id in an address."""

    mark: str

    def __str__(self) -> str:
        return self.mark


@lru_cache(maxsize=8192)
def fragment(template: str, **context: Hashable) -> SafeString:
    """A template that depends on these values alone, rendered once.

    A sheet has eighty rows and the GM's screen five hundred cells, and few change between visits.
    """
    return render_to_string(template, context)


def filled_in(template: str, blanks: Mapping[str, int | str], **context: Hashable) -> SafeString:
    """A fragment that serves every table, since it only prints `blanks` and never looks at them."""
    stand_ins = {name: _blank(name) for name in blanks}
    html: str = fragment(template, **stand_ins, **context)
    for name, value in blanks.items():
        printed = str(value) if isinstance(value, int) else conditional_escape(value)
        html = html.replace(stand_ins[name].mark, printed)
    return SafeString(html)


def numbered_fragment(template: str, number: int, **context: Hashable) -> SafeString:
    """A fragment that is the same for many entries, but for the `number` that it prints."""
    return filled_in(template, {"number": number}, **context)


@cache
def _blank(name: str) -> _Blank:
    blank = _Blank()
    # No form accepts this character, so nobody's text holds it.
    blank.mark = f"\0{name}\0"
    return blank
