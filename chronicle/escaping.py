import re

_MARKUP = re.compile(r"[\\`*_\[\]<>#|~&]|^[-+=]")
_LIKE_A_LIST = re.compile(r"^(\d+)([.)])")


def as_typed(text: str) -> str:
    """One line that a Markdown reader shows just as it was typed."""
    return _LIKE_A_LIST.sub(r"\1\\\2", _MARKUP.sub(r"\\\g<0>", " ".join(text.split())))
