"""Three small campaigns with one GM, for tests that need a real server."""

import json

from django.core.management import call_command
from django.db import transaction

from campaign.models import Seat
from characters.operations.awards import award
from characters.operations.papers import hang_portrait
from seneschal.models import SignInLink
from tests.cast import Table, now
from tests.chronicle.archives import portrait
from winter.operations.whole import finish_everyone

CHIPS = 900
FAILURE = "18"
"""With a Sword of 10, which one chip makes a success."""


def set_up():
    call_command("migrate", verbosity=0)
    with transaction.atomic():
        rich, poor = _with_chips("Rich", CHIPS), _with_chips("Poor", 1)
        hang_portrait(rich.gm, rich.cadoc, portrait())
        failures = [poor.roll(poor.cadoc, "Sword", int(FAILURE)).number for _ in range(20)]
        snowy = Table("gurps", "Snowy")
        finish_everyone(snowy.gm)
        gm = rich.gm.seat.user
        Seat.objects.filter(role="gm").update(user=gm)
    scene = {"link": SignInLink.objects.issue(gm), "failures": failures}
    for table in (rich, poor, snowy):
        scene[table.campaign.name.lower()] = {"id": table.id, "knight": table.cadoc.pk}
    print(json.dumps(scene))


def _with_chips(name, chips):
    table = Table("fifth", name, chips=True, typed_dice=True)
    if more := chips - now(table.cadoc).chips:
        award(table.gm, knights=[table.cadoc], tally="chips", amount=more, reason="")
    return table
