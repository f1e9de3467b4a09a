from collections.abc import Hashable
from functools import lru_cache

from django.template.loader import render_to_string
from django.utils.safestring import SafeString


@lru_cache(maxsize=8192)
def fragment(template: str, **context: Hashable) -> SafeString:
    """A template that depends on these values alone, rendered once.

    A sheet has eighty rows and the GM's screen five hundred cells, and few change between visits.
    """
    return render_to_string(template, context)
