"""What a release writes down about its campaigns, for later releases to find again."""

import json
from collections import Counter
from hashlib import sha256

from django.db.models import Max
from django.urls import reverse

from campaign.journal.cards import render_card
from campaign.journal.threads import weave
from campaign.models import Audience, Campaign
from characters.models import Picture
from characters.queries import knights_of, sheet_of
from tests.chronicle.archives import census
from winter.models import Wintering

OWNER, PASSWORD = "Gwen", "a white hart at dusk"
SIXTH = "The Sixth Table"
SCORES = {"Sword": 17, "Honor": 19, "Valorous": 18}
"""Sir Cadoc's, in that campaign."""


def facts_of(campaign):
    """Nothing here is an id, since an imported campaign gets new ones."""
    pictures = Picture.objects.filter(campaign=campaign).values_list("webp", flat=True)
    return {
        "name": campaign.name,
        "preset": campaign.preset,
        "year": campaign.year,
        "house_rules": campaign.house_rules,
        "entries": dict(Counter(campaign.entries.values_list("kind", flat=True))),
        "people": campaign.characters.count(),
        "knights": {knight.name: _knight(knight) for knight in knights_of(campaign.pk)},
        "pictures": sorted(sha256(webp).hexdigest() for webp in pictures),
    }


def pages_of(campaign):
    """The main pages, a knight's own, every portrait, and an entry of each kind."""

    def page(name, *args):
        return reverse(name, args=[campaign.pk, *args])

    knight, year = knights_of(campaign.pk)[0].pk, campaign.year
    painted = campaign.characters.filter(present=True).exclude(portrait="")
    latest = campaign.entries.values("kind").annotate(last=Max("number")).order_by("last")
    return [
        *map(page, ["table", "roster", "log", "chronicle", "book", "seats", "house_rules"]),
        *(page(name, knight) for name in ["sheet", "family", "belongings", "glory", "accounts"]),
        *(page("winter", each) for each in (year - 1, year)),
        *(page("portrait", each.pk, each.portrait) for each in painted),
        *(page("entry", each["last"]) for each in latest),
    ]


def reports_of(campaign):
    """The address of every household's report of every past winter."""
    rows = Wintering.objects.filter(character__campaign=campaign, present=True)
    pairs = rows.values_list("year", "character")
    return [reverse("own_winter", args=[campaign.pk, *pair]) for pair in pairs]


def entries_drawn(campaign):
    """Draws every thread's card for a GM and for the table, and counts the entries in them."""
    lines = weave(campaign.entries.order_by("root", "number"))
    cards = {
        root: [render_card(root, each) for each in Audience if each >= root.entry.audience]
        for root in {line.root for line in lines.values()}
    }
    return sum(all(cards[line.root]) for line in lines.values())


def print_all():
    campaigns = Campaign.objects.all()
    found = {
        "campaigns": {each.pk: facts_of(each) for each in campaigns},
        "rows": census(),
        "drawn": sum(map(entries_drawn, campaigns)),
        "reports": [page for each in campaigns for page in reports_of(each)],
    }
    print(json.dumps(found))


def _knight(knight):
    sheet = sheet_of(knight)
    scores = {name: sheet.score(name) for name in sheet.names()}
    return {"glory": knight.glory, "chips": knight.chips, "born": knight.birth_year, **scores}
