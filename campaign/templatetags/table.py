"""Tags that every template can use without loading them."""

import secrets
from functools import lru_cache

from django import template
from django.template import Context
from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import SafeString

from campaign.fragments import fragment
from rulebook import words

register = template.Library()

register.filter("figure", words.figure)
register.filter("signed", words.signed)
register.filter("count", words.count)


@register.simple_tag
@lru_cache(maxsize=4096)
def address(name: str, *args: int) -> str:
    """Like `url`, but remembered: reversing was half the cost of drawing a page."""
    return reverse(name, args=args)


@register.simple_tag
def styles_and_scripts() -> SafeString:
    return fragment("assets.html")


@register.simple_tag
@lru_cache(maxsize=4096)
def acts(name: str, *args: int) -> SafeString:
    """Attributes for a button that posts the page's own form, which holds the token and key."""
    return format_html('form="act" formaction="{}"', address(name, *args))


@register.simple_tag
@lru_cache(maxsize=4096)
def posts(name: str, *args: int) -> SafeString:
    """Attributes for a form that is answered in place."""
    return format_html('method="post" action="{0}" hx-post="{0}"', address(name, *args))


@register.simple_tag
@lru_cache(maxsize=4096)
def opens(name: str, *args: int, **query: str) -> SafeString:
    """Attributes for a link that opens in place."""
    return format_html('href="{0}" hx-get="{0}"', reverse(name, args=args, query=query))


@register.simple_tag(takes_context=True)
def act_fields(context: Context) -> SafeString:
    """The CSRF token, and the key that makes a form act once however often it is sent."""
    return format_html(
        '<input type="hidden" name="csrfmiddlewaretoken" value="{}">'
        '<input type="hidden" name="key" value="{}">',
        context["csrf_token"],
        secrets.token_hex(12),
    )
