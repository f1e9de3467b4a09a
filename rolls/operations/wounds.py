"""What wounds come to: being given one, First Aid's effect, rest, and winter."""

from collections.abc import Callable, Iterable, Sequence

from django.db.models import Exists, OuterRef

from campaign.journal import Act, operation
from campaign.journal.threads import Line
from campaign.models import Change, Entry
from characters.models import Character, Wound
from characters.parties import adventure_for
from characters.queries import in_hand, sheet_of
from characters.standing import Standing
from rolls.facts.wounds import Aided, RestBegan, Rested, Wounded
from rolls.levels import Aim, Roller
from rolls.operations.casting import cast
from rolls.operations.fights import fell_if_unconscious, refuse_fighting
from rolls.threads import Roll
from rulebook.dice import throw
from rulebook.fights.healing import CHIRURGERY, Hurt
from rulebook.refusal import Refusal
from rulebook.words import count, figure


@operation
def give_wound(
    act: Act, character: Character, points: int, cause: str, *, needs_chirurgery: bool = False
) -> None:
    """For whatever hurts outside a fight."""
    character = in_hand(act.seat, character.pk)
    entry = act.log(
        Wounded(text=f"{character} takes a wound of {points}: {cause}."),
        about=character.pk,
        adventure=adventure_for(act.campaign, character),
        secret=character.is_private,
    )
    wound = Wound(
        character=character, cause=cause, points=points, needs_chirurgery=needs_chirurgery
    )
    act.add(entry, wound)
    fell_if_unconscious(act, entry, character)


def dress_wound(act: Act, roll: Roll, relies_on: tuple[int, ...]) -> None:
    """Apply a First Aid roll's final outcome."""
    rolled = roll.line.entry
    wound = Wound.objects.select_related("character").get(pk=roll.fact.wound or 0)
    patient, fighting = wound.character, act.campaign.rules.preset.fighting
    if not wound.present:
        raise Refusal(f"{patient}’s wound has already healed.")
    standing = Standing(act.campaign.rules, patient, sheet_of(patient))
    points, words = fighting.healing.first_aid(
        roll.final.outcome,
        wound.points,
        fighting.healing_rate(standing.figures),
        lambda dice: dice.total(act.throw(dice, by_hand=roll.counts)[0]),
    )
    text = f"{patient}: {words}."
    if rolled.is_secret == patient.is_private:
        entry = act.log(Aided(text=text, relies_on=relies_on), about=patient.pk, parent=rolled)
    else:
        # One of the two has numbers that the table may not see, so they can't share a thread.
        entry = act.log(
            Aided(text=text, relies_on=(*relies_on, rolled.number)),
            about=patient.pk,
            adventure=rolled.adventure,
            secret=patient.is_private,
        )
    worsened = points > wound.points
    act.change(entry, wound, points=points, present=points > 0)
    if worsened:
        fell_if_unconscious(act, entry, patient)


@operation
def pass_weeks(
    act: Act,
    patients: Sequence[Character],
    weeks: int,
    chirurgeon: Character | int | None = None,
    adventure: int | None = None,
) -> None:
    """`chirurgeon` is someone with the skill, or the score of a leech who has no sheet."""
    rules, patients = act.campaign.rules, [in_hand(act.seat, each.pk) for each in patients]
    refuse_fighting(act, patients)
    hurt = [Standing(rules, each, sheet_of(each)) for each in patients if each.died is None]
    if not (hurt := [each for each in hurt if each.wounds]):
        raise Refusal("None of them has a wound to heal.")
    if isinstance(chirurgeon, Character):
        _refuse_unfit(act, in_hand(act.seat, chirurgeon.pk), hurt)
    began = act.log(
        RestBegan(text=f"{count(weeks, 'week')} of rest."),
        adventure=adventure_for(act.campaign, patients[0], adventure),
    )
    for standing in hurt:
        _rest(act, began, standing, weeks, _tending(act, began, chirurgeon))


def heal_all(act: Act, entry: Entry, characters: Iterable[Character]) -> None:
    """Close these people's wounds, as a winter's rest does, up to the year of its entry."""
    wounds = Wound.objects.filter(character__in=[each.pk for each in characters], present=True)
    # What is played while winter is open belongs to the next year, and so do its wounds.
    later = Change.objects.filter(
        model=Wound._meta.label_lower,
        row=OuterRef("pk"),
        before__isnull=True,
        entry__year__gt=entry.year,
    )
    act.change_all(entry, list(wounds.exclude(Exists(later))), points=0, present=False)


def _refuse_unfit(act: Act, chirurgeon: Character, hurt: Sequence[Standing]) -> None:
    if any(each.character == chirurgeon and each.needs_chirurgery for each in hurt):
        raise Refusal(
            f"{chirurgeon} needs chirurgery from someone else. "
            "Name another chirurgeon, or leave them out of this rest."
        )
    if Standing(act.campaign.rules, chirurgeon, sheet_of(chirurgeon)).is_unconscious:
        raise Refusal(f"{chirurgeon} is unconscious.")


def _rest(
    act: Act, began: Entry, standing: Standing, weeks: int, tended: Callable[[], bool]
) -> None:
    fighting, patient, most = (
        act.campaign.rules.preset.fighting,
        standing.character,
        standing.hit_points,
    )
    first = len(act.entries)
    recovery = fighting.healing.rest(
        [Hurt(wound.points, wound.needs_chirurgery) for wound in standing.wounds],
        weeks,
        fighting.healing_rate(standing.figures),
        tended=tended,
        throw=lambda dice: throw(act.actor.dice, dice),
        dying=lambda points: fighting.round.is_dying(most - points, standing.figures),
    )
    left = most - sum(wound.points for wound in recovery.wounds)
    account = f"{' '.join(recovery.account)} Hit points {figure(left)} of {most}."
    fact = Rested(
        text=f"{patient} rests." if patient.is_private else f"{patient}. {account}",
        relies_on=tuple(roll.number for roll in act.entries[first:]),
    )
    entry = act.log(fact, about=patient.pk, parent=began)
    for wound, after in zip(standing.wounds, recovery.wounds, strict=True):
        act.change(
            entry,
            wound,
            points=after.points,
            needs_chirurgery=after.needs_chirurgery,
            present=after.points > 0,
        )


def _tending(act: Act, began: Entry, chirurgeon: Character | int | None) -> Callable[[], bool]:
    """Makes one week's Chirurgery roll for a patient."""
    if chirurgeon is None:
        return lambda: False
    who: Roller | str = "The chirurgeon"
    if isinstance(chirurgeon, int):
        aim, veiled = Aim(CHIRURGERY, chirurgeon), False
    else:
        who = Roller.of(in_hand(act.seat, chirurgeon.pk))
        aim, veiled = who.aim(CHIRURGERY), chirurgeon.is_private

    def tend() -> bool:
        entry = cast(
            act,
            who,
            aim,
            parent=None if veiled else began,
            adventure=began.adventure,
            secret=veiled,
            folded=veiled,
            by_hand=False,
        )
        return Roll(Line(entry)).fact.outcome.succeeds

    return tend
