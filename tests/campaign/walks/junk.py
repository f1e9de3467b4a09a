"""Ways to spoil one part of a good request."""

import json
import os
from contextlib import suppress
from functools import partial
from urllib.parse import quote, urlencode

from django.urls import reverse

from tests.campaign.walks.tour import one_of_each

DRAWS = int(os.environ.get("JUNK_DRAWS", "1"))
"""How many spoilings of each field are drawn by chance. Raise it for a longer search."""

MARKUP = "\"'><x-y z=1>"
ALWAYS = ["9" * 20, "a\0b"]
"""PostgreSQL refuses both, and SQLite the first."""
NUMBERS = [
    *("0", "-1", "-0", "1.5", "1e3", "1e999", "NaN", "-Infinity", "0x10", "1_0", "+5", " 7 "),
    *(str(2**bits) for bits in (15, 31, 63)),
    *("999999999", "-" + "9" * 20, "9" * 5000, "²", "٣", "Ⅷ", "½", "５", "−3"),  # noqa: RUF001
]
TEXTS = [
    *("", " ", "\0", "\r\n", "\x1b[31m\x7f", "\ud800", "\udfff\ud800", "\ufeff", "\uffff", MARKUP),
    *(
        "Артур",
        "アーサー王",
        "\u202eآرثر",
        "ﷺ" * 70,
        "İß",
        "🐉" * 80,
        "e" + "\u0301" * 70,
        "x" * 30_000,
    ),
    *("%s %(x)s {0} {", "{{ x }}{% x %}", "'; --", "%_\\", "../..", "[[", "*a" * 400, "a=b/c:d.e"),
    *("null", "[]", "{}", "[[1]]", '{"a": null}', '"\\ud800"', "[" * 3000, "1d0", "9d9+" * 99, "£"),
]
JSON_VALUES = [None, True, -1, 10**30, 1.5, float("nan"), "", "a\0b", "\ud800", [], [[]], {"": {}}]


def is_live_markup(outcome):
    is_page = outcome.response.get("Content-Type", "").startswith(("text/html", "image/svg"))
    return is_page and ("<x-y" in outcome.text or "\"'>" in outcome.text)


def spoiled(ask, rightful, chance):
    """Each field and each part of the address, with some junk and a way to send it there."""
    for name in one_of_each(rightful.read | ask.fields.keys()):
        good = ask.fields.get(name, "")
        if isinstance(good, bytes):
            files = [b"", good[: len(good) // 2], *(_flipped(good, chance) for _ in range(DRAWS))]
            yield name, [(each, ask.saying({name: each}).send) for each in files]
        elif not any(isinstance(each, bytes) for each in ask.fields.values()):
            junk = [*ALWAYS, *(_spoil(good, chance) for _ in range(DRAWS))]
            fields = [ask.fields | {name: each} for each in junk]
            sends = [partial(_send, ask, ask.path, each) for each in fields]
            yield name, zip(junk, sends, strict=True)
    for name, good in ask.parts.items():
        if name != "campaign_id":
            junk = ["999999999" if isinstance(good, int) else "a\0b"]
            junk += [chance.choice(NUMBERS + TEXTS) for _ in range(DRAWS)]
            blank = reverse(ask.row.name, kwargs=ask.parts | {name: 987654321})
            paths = [blank.replace("987654321", quote(_bytes(each))) for each in junk]
            sends = [partial(_send, ask, path, ask.fields) for path in paths]
            yield f"<{name}>", zip(junk, sends, strict=True)


def _spoil(good, chance):
    junk = chance.choice(chance.choice([NUMBERS, TEXTS]))
    with suppress(ValueError):
        if isinstance(held := json.loads(str(good)), dict):
            return json.dumps(_with_a_bad_leaf(held, chance))
    match chance.choice(["instead", "instead", "inside", "as well"]):
        case "inside":
            cut = chance.randint(0, len(str(good)))
            return str(good)[:cut] + junk + str(good)[cut:]
        case "as well":
            return [*(good if isinstance(good, list) else [good]), junk]
    return junk


def _with_a_bad_leaf(held, chance):
    if not (isinstance(held, dict) and held and chance.random() < 0.9):
        return chance.choice(JSON_VALUES)
    key = chance.choice([*held, chance.choice(TEXTS)])
    return held | {key: _with_a_bad_leaf(held.get(key), chance)}


def _flipped(file, chance):
    place = chance.randrange(len(file))
    return file[:place] + bytes([file[place] ^ 0xFF]) + file[place + 1 :]


def _send(ask, path, fields, browser):
    """The test client can't encode a lone surrogate, so this does."""
    body = urlencode(
        [
            (name, _bytes(each))
            for name, value in fields.items()
            for each in (value if isinstance(value, list) else [value])
        ]
    )
    if ask.method == "get":
        return browser.get(f"{path}?{body}", headers=ask.headers)
    return browser.post(path, body, "application/x-www-form-urlencoded", headers=ask.headers)


def _bytes(value):
    return str(value).encode(errors="surrogatepass")
