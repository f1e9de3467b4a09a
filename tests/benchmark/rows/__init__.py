"""Every page and action, in a file for each app. The files are timed in this order."""

from tests.benchmark.rows import (
    campaign,
    characters,
    chronicle,
    fights,
    imports,
    review,
    rolls,
    seneschal,
    winter,
)

# Winter is last, because it closes the adventure that the others play in.
APPS = [
    rolls.ROWS,
    fights.ROWS,
    campaign.ROWS,
    characters.ROWS,
    imports.ROWS,
    review.ROWS,
    chronicle.ROWS,
    seneschal.ROWS,
    winter.ROWS,
]

LEFT_OUT = {
    "stream": "It never ends. The fanout figure times it.",
}
