"""Making a knight by the guided path, or by chance."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from django.db import transaction

from campaign.access import require_gm
from campaign.edits import Edits, Values, as_edited, wanted
from campaign.journal import Act, operation
from campaign.models import Entry
from characters.facts import Jotted, Knighted
from characters.holdings import holdings_of
from characters.models import Character, Horse, Item, KnightDraft, Manor
from characters.operations.arrivals import enrol, outfit
from characters.operations.people import add_unearned_glory
from characters.operations.stats import lay_out_sheet
from characters.queries import in_hand, knights_of
from rulebook.creation.chance import new_draft, random_knight
from rulebook.creation.common import VASSAL
from rulebook.creation.drafts import Draft, Review, answer, review
from rulebook.creation.names import names_for, styled
from rulebook.dice import randomness_from
from rulebook.gear import Kit
from rulebook.refusal import Refusal
from rulebook.rules import Rules

GONE = "That knight has been finished or given up."


@operation
def roll_knight(act: Act) -> None:
    choices, made = random_knight(act.campaign.rules, randomness_from(act.actor.dice))
    name = f"{styled(_unborne_name(act, choices), choices.gender)} of {choices.homeland}"
    _enrol(act, replace(choices, name=name), made, _own_seat(act))


def _unborne_name(act: Act, choices: Draft) -> str:
    """The one that was drawn, unless a knight at this table already answers to it."""
    borne = {word for knight in knights_of(act.campaign.pk) for word in knight.name.split()}
    names = (choices.name, *names_for(choices.gender))
    return next((name for name in names if name not in borne), choices.name)


@operation
def begin_draft(act: Act) -> None:
    data = new_draft(randomness_from(act.actor.dice)).to_json()
    entry = act.log(Jotted(text=f"{act.seat} begins making a knight."))
    act.add(entry, KnightDraft(campaign=act.campaign, seat_id=_own_seat(act), data=data))


@transaction.atomic
def revise_draft(draft: KnightDraft, revise: Callable[[Draft], Draft]) -> None:
    """Choices are no part of the game until they are finished, so they aren't logged."""
    _lock(draft)
    _keep(draft, revise(draft.choices))


@transaction.atomic
def name_draft(draft: KnightDraft, edits: Edits) -> None:
    _lock(draft)
    changes = wanted(edits, draft.identity)
    draft.seat_id = changes.pop("seat_id", draft.seat_id)
    _keep(draft, replace(draft.choices, **changes))


@transaction.atomic
def answer_step(rules: Rules, draft: KnightDraft, key: str, typed: Values, seen: Values) -> bool:
    """Gives whether the step is now as typed. It isn't if another editor's answers were kept."""
    _lock(draft)
    page = review(rules, draft.choices).page(key)
    assert page
    answers = as_edited(page.answers, typed, seen)
    answers = {question: answers[question] for question in typed if question in answers}
    _keep(draft, answer(rules, draft.choices, answers))
    return answers == typed


def _lock(draft: KnightDraft) -> None:
    held = KnightDraft.objects.select_for_update().filter(pk=draft.pk, present=True).first()
    if not held:
        raise Refusal(GONE)
    draft.data, draft.seat_id = held.data, held.seat_id


def _keep(draft: KnightDraft, choices: Draft) -> None:
    draft.data = choices.to_json()
    draft.save(update_fields=["data", "seat"])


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
    knight, entry = enrol(
        act, choices.name, made.knight, ledger, is_knight=True, seat_id=seat, **_who(choices)
    )
    _enfeoff(act, entry, knight)


def _knight_heir(act: Act, heir: Character, choices: Draft, made: Review) -> None:
    if heir.died is not None or heir.retired:
        raise Refusal(f"{heir} is no longer in play.")
    entry = act.log(Knighted(text=f"{choices.name} is knighted."), about=heir.pk)
    lay_out_sheet(act, entry, heir, made.knight.sheet)
    preset = act.campaign.rules.preset
    for line in made.glory:
        add_unearned_glory(act, entry, heir, line.amount, line.reason)
    act.change(
        entry,
        heir,
        name=choices.name,
        chips=heir.chips + made.knight.chips,
        reputation=heir.reputation or preset.start.reputation,
        status=heir.status or preset.start.status,
        **{field: value for field, value in _who(choices).items() if value},
    )
    armed = any(item.kind == Item.Kind.WEAPON for item in holdings_of(Item, heir))
    horses = () if holdings_of(Horse, heir) else preset.kit.horses
    outfit(act, entry, heir, replace(Kit() if armed else preset.kit, horses=horses))
    if not holdings_of(Manor, heir):
        _enfeoff(act, entry, heir)


def _enfeoff(act: Act, entry: Entry, knight: Character) -> None:
    if knight.rank == VASSAL:
        income = act.campaign.rules.preset.land.manor_yield
        act.add(entry, Manor(character=knight, name="Home manor", income=income))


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
