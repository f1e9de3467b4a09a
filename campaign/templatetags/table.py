"""Tags that every template can use without loading them."""

import secrets
from functools import lru_cache
from html import escape
from urllib.parse import urlencode

from django import template
from django.template import Context
from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import SafeString

from campaign import limits
from campaign.fragments import fragment, numbered_fragment
from rulebook import words

register = template.Library()

register.filter("figure", words.figure)
register.filter("signed", words.signed)
register.filter("count", words.count)
register.simple_tag(fragment, name="piece")
register.simple_tag(numbered_fragment, name="numbered_piece")


@register.simple_tag
def address(name: str, *args: int | str) -> str:
    """Like `url`, but each name is reversed once: reversing was half the cost of drawing a page."""
    ids = [arg for arg in args if isinstance(arg, int)]
    return _pattern(name, *[None if isinstance(arg, int) else arg for arg in args]).format(*ids)


@lru_cache(maxsize=512)
def _pattern(name: str, *slugs: str | None) -> str:
    """An address with a blank for each id."""
    stand_ins = [limits.ID if slug is None else slug for slug in slugs]
    return reverse(name, args=stand_ins).replace(str(limits.ID), "{}")


@register.simple_tag
def behind(campaign: int, **wanted: int | str) -> SafeString:
    """The attribute for a link to the entries behind a figure: the log, filtered."""
    return SafeString(f'href="{escape(address("log", campaign))}?{escape(urlencode(wanted))}"')


@register.simple_tag
def styles_and_scripts() -> SafeString:
    return fragment("assets.html")


@register.simple_tag
def acts(name: str, *args: int | str) -> SafeString:
    """Attributes for a button that posts the page's own form, which holds the token and key."""
    return SafeString(f'form="act" formaction="{escape(address(name, *args))}"')


@register.simple_tag
def posts(name: str, *args: int | str) -> SafeString:
    """Attributes for a form that is answered in place."""
    link = escape(address(name, *args))
    return SafeString(f'method="post" action="{link}" hx-post="{link}"')


@register.simple_tag
def opens(name: str, *args: int | str, **query: str) -> SafeString:
    """Attributes for a link that opens in place."""
    link = escape(address(name, *args) + (f"?{urlencode(query)}" if query else ""))
    return SafeString(f'href="{link}" hx-get="{link}"')


@register.simple_tag(takes_context=True)
def act_fields(context: Context) -> SafeString:
    """The CSRF token, and the key that makes a form act once however often it is sent."""
    return format_html(
        '<input type="hidden" name="csrfmiddlewaretoken" value="{}">'
        '<input type="hidden" name="key" value="{}">',
        context["csrf_token"],
        secrets.token_hex(12),
    )
