"""Additions' Markdown, in which [[Sir Cadoc]] and [[Sir Cadoc|the old knight]] link to a person.

A name that the reader doesn't know stays as plain words, whether or not anyone bears it.
"""

import re
from functools import lru_cache
from html import escape
from typing import Any

from django.utils.safestring import SafeString
from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline

from chronicle.reader import Reader

_MENTION = re.compile(r"\[\[([^\[\]|\n]{1,200})(?:\|([^\[\]\n]{1,200}))?\]\]")


def as_html(reader: Reader, text: str) -> SafeString:
    known = ((match[1], reader.named(match[1])) for match in _MENTION.finditer(text))
    return _render(text, tuple((name, reader.link(who).address) for name, who in known if who))


def without_links(text: str) -> str:
    return _MENTION.sub(lambda match: match[2] or match[1], text)


@lru_cache(maxsize=256)
def _render(text: str, addresses: tuple[tuple[str, str], ...]) -> SafeString:
    return SafeString(_MARKDOWN.render(text, {"addresses": dict(addresses)}))


def _mention(state: StateInline, silent: bool) -> bool:
    if not (match := _MENTION.match(state.src, state.pos, state.posMax)):
        return False
    if not silent:
        words, address = escape(match[2] or match[1]), state.env["addresses"].get(match[1])
        linked = address and not state.linkLevel
        state.push("html_inline", "", 0).content = (
            f'<a href="{address}">{words}</a>' if linked else words
        )
    state.pos = match.end()
    return True


def _markdown() -> MarkdownIt:
    markdown = MarkdownIt("commonmark", {"html": False, "breaks": True}).disable("image")
    markdown.inline.ruler.before("link", "mention", _mention)

    # The book's own headings are its outline, so a writer's are only bold.
    def bold(renderer: Any, tokens: Any, place: int, *rest: Any) -> str:
        return "<p><b>" if tokens[place].nesting > 0 else "</b></p>\n"

    for rule in ("heading_open", "heading_close"):
        markdown.add_render_rule(rule, bold)
    return markdown


_MARKDOWN = _markdown()
