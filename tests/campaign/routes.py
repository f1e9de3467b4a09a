"""Every address inside a campaign, so that a new one is tested without being listed."""

from django.urls import get_resolver, reverse


def routes():
    """By name, the arguments that each takes."""
    known = get_resolver().reverse_dict
    found = {name: known[name][0][0][1] for name in known if isinstance(name, str)}
    return {name: arguments for name, arguments in found.items() if "campaign_id" in arguments}


def campaign_urls(table, **chosen):
    values = {
        "campaign_id": table.id,
        "character_id": table.cadoc.pk,
        "stat_id": table.cadoc.stats.get(name="Sword").pk,
        "seat_id": table.player.seat.pk,
        "kind": "skill",
        "year": 485,
        "place": 0,
        **chosen,
    }
    return {
        name: reverse(name, kwargs={each: values.get(each, 1) for each in arguments})
        for name, arguments in routes().items()
    }
