"""Making a knight by the guided path, or by chance."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from django.db import transaction

from campaign.access import require_gm
from campaign.journal import Act, operation
from characters.facts import Jotted, Knighted
from characters.holdings import holdings_of
from characters.models import Character, Horse, Item, KnightDraft
from characters.operations.arrivals import enrol, outfit
from characters.operations.people import add_unearned_glory
from characters.operations.stats import lay_out_sheet
from characters.queries import in_hand
from rulebook.creation.chance import new_draft, random_knight
from rulebook.creation.drafts import Draft, Review, review
from rulebook.creation.names import styled
from rulebook.dice import randomness_from
from rulebook.gear import KNIGHTS_KIT, Kit
from rulebook.refusal import Refusal

GONE = "That knight has been finished or given up."


@operation
def roll_knight(act: Act) -> None:
    choices, made = random_knight(act.campaign.rules, randomness_from(act.actor.dice))
    name = f"{styled(choices.name, choices.gender)} of {choices.homeland}"
    _enrol(act, replace(choices, name=name), made, _own_seat(act))


@operation
def begin_draft(act: Act) -> None:
    data = new_draft(randomness_from(act.actor.dice)).to_json()
    entry = act.log(Jotted(text=f"{act.seat} begins making a knight."))
    act.add(entry, KnightDraft(campaign=act.campaign, seat_id=_own_seat(act), data=data))


@transaction.atomic
def revise_draft(draft: KnightDraft, revise: Callable[[Draft], Draft]) -> None:
    """Choices are no part of the game until they are finished, so they aren't logged."""
    held = KnightDraft.objects.select_for_update().filter(pk=draft.pk, present=True).first()
    if not held:
        raise Refusal(GONE)
    draft.data = revise(held.choices).to_json()
    draft.save(update_fields=["data"])


def give_draft_to(draft: KnightDraft, seat: int | None) -> None:
    draft.seat_id = seat
    draft.save(update_fields=["seat"])


@operation
def waive(act: Act, draft: KnightDraft, key: str) -> None:
    require_gm(act.seat, "Only a GM can waive a limit.")
    choices = _standing(draft)
    for problem in review(act.campaign.rules, choices).problems:
        if problem.key == key:
            revise_draft(draft, lambda held: held.waiving(key))
            act.log(Jotted(text=f"Waived for {choices.name or 'a new knight'}: {problem.text}"))
            return


@operation
def give_up_draft(act: Act, draft: KnightDraft) -> None:
    name = _standing(draft).name or "a new knight"
    if draft.heir_id:
        raise Refusal("An heir is knighted by finishing this. “Choose the rest for me” is quick.")
    act.change(act.log(Jotted(text=f"The making of {name} is given up.")), draft, present=False)


@operation
def finish_draft(act: Act, draft: KnightDraft) -> None:
    choices = _standing(draft)
    made = review(act.campaign.rules, choices)
    if not choices.name:
        raise Refusal("The knight needs a name.")
    if page := made.next_page:
        raise Refusal(f"{page.title}: {page.problems[0].text}")
    if draft.heir_id:
        _knight_heir(act, in_hand(act.seat, draft.heir_id), choices, made)
    else:
        _enrol(act, choices, made, draft.seat_id)
    act.change(act.entries[0], draft, present=False)


def _enrol(act: Act, choices: Draft, made: Review, seat: int | None) -> None:
    ledger = [(line.reason, line.amount) for line in made.glory]
    enrol(act, choices.name, made.knight, ledger, is_knight=True, seat_id=seat, **_who(choices))


def _knight_heir(act: Act, heir: Character, choices: Draft, made: Review) -> None:
    if heir.died is not None or heir.retired:
        raise Refusal(f"{heir} is no longer in play.")
    entry = act.log(Knighted(text=f"{choices.name} is knighted."), about=heir.pk)
    lay_out_sheet(act, entry, heir, made.knight.sheet)
    for line in made.glory:
        add_unearned_glory(act, entry, heir, line.amount, line.reason)
    act.change(
        entry,
        heir,
        name=choices.name,
        chips=heir.chips + made.knight.chips,
        **{field: value for field, value in _who(choices).items() if value},
    )
    armed = any(item.kind == Item.Kind.WEAPON for item in holdings_of(Item, heir))
    horses = () if holdings_of(Horse, heir) else KNIGHTS_KIT.horses
    outfit(act, entry, heir, replace(Kit() if armed else KNIGHTS_KIT, horses=horses))


def _who(choices: Draft) -> dict[str, Any]:
    return {
        "gender": choices.gender,
        "homeland": choices.homeland,
        "culture": choices.chosen("culture"),
        "faith": choices.chosen("faith"),
        "rank": choices.chosen("class"),
    }


def _standing(draft: KnightDraft) -> Draft:
    draft.refresh_from_db()
    if not draft.present:
        raise Refusal(GONE)
    return draft.choices


def _own_seat(act: Act) -> int | None:
    return None if act.seat.is_gm else act.seat.pk
