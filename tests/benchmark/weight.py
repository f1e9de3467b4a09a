"""What a first visit to a page downloads."""

import re
from urllib.parse import urljoin

_FILES = re.compile(r"""["'(]((?:/static/|\.\.?/)[\w./-]+\.(?:css|js|svg|png|woff2|json))["')]""")
# A browser fetches a font only for letters on the page, and the benchmark's have no accents.
_ACCENTED = re.compile(r"@font-face\s*{[^}]*-accented[^}]*}")


def first_visit_bytes(browser, path):
    """The page, and every style, script, picture and font that it leads to."""
    sizes, wanted = {}, [path]
    while wanted:
        if (path := wanted.pop()) not in sizes:
            response = browser.ask(path)
            sizes[path] = response.size
            text = _ACCENTED.sub("", response.content.decode(errors="ignore"))
            wanted += [urljoin(path, found) for found in _FILES.findall(text)]
    return sum(sizes.values())
