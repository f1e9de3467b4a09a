from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.http import require_POST

from campaign.access import for_players
from campaign.models import Seat
from campaign.responses import actor, answer, form_panel, go_to, panel, posted, refusals_on
from characters.forms.stats import NewStatForm, RenameStatForm
from characters.models import Stat
from characters.operations import stats as operations
from characters.queries import controlled_character, sheet_of
from rulebook.sheet import Kind

_ADDABLE = {kind.value: kind for kind in Kind if kind is not Kind.ATTRIBUTE}


@for_players
def add_stat(request: HttpRequest, seat: Seat, character_id: int, kind: str) -> HttpResponse:
    character = controlled_character(seat, character_id)
    if kind not in _ADDABLE:
        raise Http404
    form = NewStatForm(posted(request), sheet_of(character), _ADDABLE[kind])
    if form.is_valid():
        with refusals_on(form):
            entry = operations.add_stat(
                actor(request, seat), character, _ADDABLE[kind], **form.cleaned_data
            )
            return answer(request, seat, entry)
    return form_panel(request, seat, form, f"Add to {_ADDABLE[kind].heading.lower()}", "Add")


@for_players
def rename_stat(request: HttpRequest, seat: Seat, character_id: int, stat_id: int) -> HttpResponse:
    stat = _stat(seat, character_id, stat_id)
    form = RenameStatForm(posted(request), stat.name, stat.opposite)
    if form.is_valid():
        with refusals_on(form):
            entry = operations.rename_stat(
                actor(request, seat), stat, **form.values(), seen=form.shown
            )
            return answer(request, seat, entry)
    return panel(request, seat, "characters/stat.html", stat.name, form=form, stat=stat)


@require_POST
@for_players
def remove_stat(request: HttpRequest, seat: Seat, character_id: int, stat_id: int) -> HttpResponse:
    stat = _stat(seat, character_id, stat_id)
    return answer(request, seat, operations.remove_stat(actor(request, seat), stat))


@require_POST
@for_players
def give_sheet(request: HttpRequest, seat: Seat, character_id: int) -> HttpResponse:
    character = controlled_character(seat, character_id)
    operations.give_sheet(actor(request, seat), character)
    return go_to(request, character)


def _stat(seat: Seat, character_id: int, stat_id: int) -> Stat:
    return get_object_or_404(controlled_character(seat, character_id).stats, pk=stat_id)
