"""Writing in the chronicle. The log says that it was done, and never what was written."""

from django.core.exceptions import PermissionDenied

from campaign.access import audience_of, require_gm
from campaign.edits import Edits, wanted
from campaign.journal import Act, operation
from campaign.models import Audience, Entry
from chronicle.facts import Penned
from chronicle.models import Addition
from rulebook.refusal import Refusal


@operation
def add_to_chronicle(
    act: Act, year: int, text: str, title: str = "", audience: int = Audience.TABLE
) -> None:
    addition = Addition(
        campaign=act.campaign, seat=act.seat, year=year, title=title, text=text, audience=audience
    )
    _verify(act, year, audience)
    act.add(_log(act, "adds to", year, audience), addition)


@operation
def rewrite(act: Act, addition: Addition, edits: Edits) -> None:
    _read_afresh(act, addition)
    if addition.seat_id != act.seat.pk:
        raise PermissionDenied(f"Only {addition.seat} can change those words.")
    if not addition.present:
        raise Refusal("That has been struck out.")
    held = {field: getattr(addition, field) for field in addition.journaled}
    if changes := wanted(edits, held):
        year, audience = (changes.get(field, held[field]) for field in ("year", "audience"))
        _verify(act, year, audience)
        act.change(_log(act, "rewrites part of", year, audience), addition, **changes)


@operation
def strike_out(act: Act, addition: Addition, *, struck: bool = True) -> None:
    """With `struck=False`, it is put back."""
    _read_afresh(act, addition)
    if not act.seat.is_gm and addition.seat_id != act.seat.pk:
        raise PermissionDenied(f"Only {addition.seat} or a GM can do that.")
    if addition.present == struck:
        deed = "strikes out part of" if struck else "puts back part of"
        act.change(_log(act, deed, addition.year, addition.audience), addition, present=not struck)


def _read_afresh(act: Act, addition: Addition) -> None:
    addition.refresh_from_db()
    if addition.audience > audience_of(act.seat):
        raise PermissionDenied("That is for the GMs only.")


def _verify(act: Act, year: int, audience: int) -> None:
    if audience == Audience.GMS:
        require_gm(act.seat, "Only a GM writes for the GMs alone.")
    if year > act.campaign.year_in_play:
        raise Refusal(f"It is {act.campaign.year_in_play}, so {year} is still to come.")


def _log(act: Act, deed: str, year: int, audience: int) -> Entry:
    text = f"{act.seat} {deed} the chronicle of {year}."
    return act.log(Penned(text=text), secret=audience == Audience.GMS)
