from collections.abc import Mapping
from dataclasses import asdict
from typing import Any
from uuid import UUID

from django.db import IntegrityError, transaction

from campaign.edits import Values, as_edited
from campaign.facts import Arranged
from campaign.journal import Act, Actor, operation
from campaign.journal.act import first_answer
from campaign.models import Campaign, Role, Seat, User
from rulebook.refusal import Refusal
from rulebook.rules import Rules


def found_campaign(user: User, name: str, preset: str, year: int, key: UUID | None = None) -> Seat:
    """Start a campaign, and give its founder the first GM's seat."""
    try:
        with transaction.atomic():
            campaign = Campaign.objects.create(name=name, preset=preset, year=year)
            seat = Seat.objects.create(
                campaign=campaign, user=user, name=user.get_username(), role=Role.GM
            )
            if _found(Actor(seat, key)).seat_id != seat.pk:
                raise IntegrityError("This request has already founded a campaign.")
    except IntegrityError:
        if first := first_answer(key):
            return first.seat
        raise
    return seat


@operation
def _found(act: Act) -> None:
    campaign = act.campaign
    text = f"{campaign} begins in {campaign.year}, under {campaign.rules.preset.title}."
    act.add(act.log(Arranged(text=text)), campaign)


@operation
def change_settings(
    act: Act,
    name: str,
    options: Mapping[str, Any],
    described: str = "the options",
    seen: Values | None = None,
) -> None:
    campaign = act.campaign
    preset, held = campaign.rules.preset, {"name": campaign.name, **asdict(campaign.rules.options)}
    options = as_edited(held, {"name": name, **options}, seen)
    name = options.pop("name")
    chosen, usual = (
        asdict(Rules.of(preset, **options).options),
        asdict(preset.options),
    )
    overrides = {key: value for key, value in chosen.items() if value != usual[key]}
    if (name, overrides) == (campaign.name, campaign.options):
        return
    if campaign.winter_open and chosen["checks"] != campaign.rules.options.checks:
        phase = campaign.rules.preset.winter.name.lower()
        raise Refusal(f"Close this {phase}, or put it off, before changing how checks work.")
    entry = act.log(Arranged(text=f"Settings changed: {described}."))
    act.change(entry, campaign, name=name, options=overrides)
