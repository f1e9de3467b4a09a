from functools import lru_cache

from django import template
from django.utils.safestring import SafeString
from markdown_it import MarkdownIt

from characters.models import Horse
from characters.pictures import avatar_of, shield_of
from rulebook.creation.asked import Row
from rulebook.money import in_pounds

register = template.Library()
register.filter("avatar", avatar_of)
register.filter("shield", shield_of)
register.filter("pounds", in_pounds)

# With `html` off, markup is escaped, and links to javascript: and the like are left as text.
_MARKDOWN = MarkdownIt("commonmark", {"html": False, "breaks": True}).disable("image")


@register.filter
def age_in(horse: Horse, year: int) -> int:
    return year - horse.birth_year


@register.filter
def can_rise(row: Row, points: int) -> bool:
    return row.can_rise(points)


@register.filter
@lru_cache(maxsize=128)
def markdown(text: str) -> SafeString:
    return SafeString(_MARKDOWN.render(text))
