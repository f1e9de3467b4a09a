"""A line as words, numbers and marks, each with a letter, so that layouts are short patterns."""

import re
from typing import NamedTuple, Self
from urllib.parse import quote, unquote

_EXACT = r"«[^«»]*»"
_NUMBER = r"(?:\d{1,3}(?:[,.'’ ]\d{3}){1,3}|\d{1,9})(?:\.0+)?(?![^\W_]|[.:-]\d|%)"
_DECORATION = r"""\s*_`"“”#>~★☆✓✔✗☐☑☒†"""
_SHAPES = {
    "V": _EXACT,
    "S": rf"(?:\+|(?<![\w)])[−-]){_NUMBER}",
    "N": _NUMBER,
    "P": rf"[(\[] ?[+−-]?{_NUMBER} ?[)\]]",
    "B": rf"[(\[](?:{_EXACT}|\([^()]*\)|[^()\[\]«])*+[)\]]",
    "X": r"\d(?:[\w+%]|[.:-]\d)*",
    "W": r"[^\W\d_](?:[^\W\d_]|['’&-](?=[^\W\d_]))*",
    ",": r"[,;|·•\t]",
    "/": r"[/\\]",
    ":": r"[:=]|\.{2,}|…",
    "-": r"[–—−-]+",
    "": rf"[{_DECORATION}.]",
    "?": r".",
}
"""V is an exact name, N a number, S a signed one, P one in brackets, B any other brackets,
W a word, and X a figure that is no score, such as 5d6."""
_LETTERS = ["", *_SHAPES]
_TOKEN = re.compile("|".join(f"({pattern})" for pattern in _SHAPES.values()))
_BULLET = re.compile(r"^[\s>]*(?:[-+–—•◦▪‣]\s+|-(?=[^\W\d])|\d{1,2}[.)]\s+(?=\D))")
_MARKUP = re.compile(r"(?i)\[/?(?:b|i|u|list|\*)\]|</?(?:b|i|u|em|strong|p|li|ul)>|\[[ x]?\]")
_NARROWED = {wide: wide - 0xFEE0 for wide in range(0xFF01, 0xFF5F)}
_BRACKETED_PAIR = re.compile(r"[(\[] ?(\d+ ?/ ?\d+) ?[)\]]")


class Token(NamedTuple):
    shape: str
    start: int
    end: int


class Line:
    """Slices of it, by token, are lines too."""

    def __init__(self, source: str, tokens: list[Token]) -> None:
        self.source, self.tokens = source, tokens
        self.shape = "".join(token.shape for token in tokens)

    @classmethod
    def of(cls, text: str) -> Self:
        text = _BRACKETED_PAIR.sub(
            r" \1 ", _BULLET.sub("", _MARKUP.sub("", text.translate(_NARROWED)))
        )
        matches = ((_LETTERS[each.lastindex or 0], each) for each in _TOKEN.finditer(text))
        return cls(text, [Token(shape, *each.span()) for shape, each in matches if shape])

    def __getitem__(self, span: slice) -> Self:
        return type(self)(self.source, self.tokens[span])

    def __len__(self) -> int:
        return len(self.tokens)

    def part(self, match: re.Match[str], group: int | str = 0) -> Self:
        """The tokens that a group matched in this line's shape."""
        return self[slice(*match.span(group))]

    def until(self, shapes: str, start: int = 0) -> Self:
        """Up to the next token of one of these shapes."""
        stop = re.compile(f"[{re.escape(shapes)}]").search(self.shape, start)
        return self[start : stop.start() if stop else None]

    def trimmed(self) -> Self:
        start = len(self) - len(self.shape.lstrip(",:-/"))
        return self[start : len(self.shape.rstrip(",:-/"))]

    @property
    def has_figures(self) -> bool:
        return bool(re.search("[NSPX]", self.shape))

    @property
    def written(self) -> str:
        return self.source[self.tokens[0].start : self.tokens[-1].end] if self else ""

    @property
    def words(self) -> str:
        """Without emphasis or spare spaces, unless it is an exact name."""
        if self.shape == "V":
            return from_exact(self.written)
        return " ".join(re.sub(r"[*`★☆]", "", self.written).replace("_", " ").split())

    @property
    def name(self) -> str:
        """As a stat would be called, with its subject in round brackets."""
        if self.shape == "V":
            return self.words
        return re.sub(r" ?[(\[] ?", " (", re.sub(r" ?[)\]]", ")", self.words))

    @property
    def number(self) -> int:
        digits = re.sub(r"\D", "", re.sub(r"\.0{1,2}(?!\d)", "", self.written))
        return -int(digits) if re.search("[−-]", self.written) else int(digits)


def as_exact(name: str) -> str:
    """A name that is to be taken letter for letter, however much it looks like something else."""
    return "«{}»".format(
        re.sub(r"[%«»<\[/\uff01-\uff5e]|[^ -~\w]", lambda c: quote(c[0], ""), name)
    )


def from_exact(text: str) -> str:
    return unquote(text[1:-1]).replace("\0", "").strip() if text.startswith("«") else text
