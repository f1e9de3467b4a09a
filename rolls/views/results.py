"""What is done about an entry in the log."""

from collections.abc import Callable

from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from campaign.access import for_gms, for_players, visible_line
from campaign.fact import Fact
from campaign.journal import Actor
from campaign.journal.threads import Line
from campaign.models import Entry, Seat
from campaign.responses import actor, answer, cleaned, form_panel, panel, posted, refusals_on
from characters.queries import controlled_character, sheet_of
from rolls.facts.calls import Called
from rolls.facts.rolls import Rolled
from rolls.forms.sheet import AnswerForm, GloryForm, NoteForm, OutcomeForm, SpendForm
from rolls.operations import calls, chips, results
from rolls.threads import Roll
from rulebook.chips import chip_cost
from rulebook.sheet import Kind
from rulebook.words import count

Deed = Callable[[Actor, Entry], Entry]


def _do(request: HttpRequest, seat: Seat, number: int, deed: Deed, to: type[Fact]) -> HttpResponse:
    """One tap on an entry, with nothing more to say."""
    return answer(request, seat, deed(actor(request, seat), line_of_kind(seat, number, to).entry))


players_tap = require_POST(for_players(_do))
gms_tap = require_POST(for_gms(_do))


@require_POST
@for_players
def answer_call(request: HttpRequest, seat: Seat, number: int, place: int) -> HttpResponse:
    line, asked = line_of_kind(seat, number, Called), cleaned(AnswerForm(request.POST))
    return answer(
        request, seat, calls.answer_call(actor(request, seat), line.entry, place, **asked)
    )


@for_players
def spend(request: HttpRequest, seat: Seat, number: int) -> HttpResponse:
    roll = Roll(line_of_kind(seat, number, Rolled))
    entry = roll.line.entry
    if request.method == "POST":
        asked = cleaned(SpendForm(request.POST))
        return answer(request, seat, chips.spend_chips(actor(request, seat), entry, **asked))
    outcome = cleaned(OutcomeForm(request.GET))["outcome"]
    sheet = sheet_of(controlled_character(seat, entry.about or 0))
    return panel(
        request,
        seat,
        "rolls/spend.html",
        f"{outcome.title()} for {count(chip_cost(roll.fact.outcome, outcome), 'chip')}",
        entry=entry,
        outcome=outcome,
        passions=[(name, sheet.score(name)) for name in sorted(sheet.names(Kind.PASSION))],
    )


@for_players
def note(request: HttpRequest, seat: Seat, number: int) -> HttpResponse:
    line = visible_line(seat, number)
    if not seat.is_gm:
        controlled_character(seat, line.entry.about or 0)
    form = NoteForm(posted(request), request.GET.get("label", ""), for_gm=seat.is_gm)
    if form.is_valid():
        return answer(
            request, seat, results.note(actor(request, seat), line.entry, **form.cleaned_data)
        )
    return form_panel(request, seat, form, "Add a note", "Add note", line.fact.headline())


@for_gms
def glory(request: HttpRequest, seat: Seat, number: int) -> HttpResponse:
    roll = Roll(line_of_kind(seat, number, Rolled))
    worth = seat.campaign.rules.style(roll.fact.style).glory(roll.final.result)
    form = GloryForm(posted(request), initial={"amount": worth or None})
    if form.is_valid():
        with refusals_on(form):
            entry = results.award_glory_from(
                actor(request, seat), roll.line.entry, **form.cleaned_data
            )
            return answer(request, seat, entry)
    return form_panel(request, seat, form, "Glory from this roll", "Award", roll.fact.headline())


def line_of_kind(seat: Seat, number: int, kind: type[Fact]) -> Line:
    line = visible_line(seat, number)
    if not isinstance(line.fact, kind):
        raise Http404
    return line
