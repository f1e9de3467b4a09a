"""Ways of looking back, as a browser would."""

import re

from rolls.operations.chips import spend_chips
from rulebook.outcomes import Outcome
from tests.cast import browser_of

CRITICAL, SUCCESS, FAILURE, FUMBLE = (1, 1, 1), (2, 2, 3), (6, 5, 5), (6, 6, 6)
"""On 3d6, at any level from 7 to 14."""


def read(table, name, *args, by=None, **query):
    return browser_of(by or table.player).get(table.url(name, *args), query)


def roots_on(response):
    return [int(number) for number in re.findall(r'<article id="e(\d+)"', response.text)]


def found(table, **query):
    response = read(table, "log", **query)
    assert response.status_code == 200
    return roots_on(response)


def numbers(*entries):
    return [entry.root for entry in entries]


def buy(table, entry, outcome):
    return spend_chips(table.gm, entry, Outcome(outcome), "Honor")
