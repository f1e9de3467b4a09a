from html import escape

from django import template
from django.utils.safestring import SafeString

from chronicle.events import Phrase
from chronicle.prose import as_html
from chronicle.reader import Link

register = template.Library()
register.simple_tag(as_html, name="prose")


@register.filter
def linked(part: str | Link) -> SafeString:
    if isinstance(part, Link):
        return SafeString(f'<a href="{escape(part.address)}">{escape(part.text)}</a>')
    return SafeString(escape(part))


@register.filter
def sentence(phrase: Phrase) -> SafeString:
    return SafeString("".join(map(linked, phrase)))
