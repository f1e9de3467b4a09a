from django.db.models import QuerySet

from campaign.journal import Act, operation
from campaign.models import Entry
from characters.queries import in_hand
from rolls.facts.rolls import MoodEnded
from rolls.levels import Roller
from rolls.models import Effect
from rulebook.passions import Mood
from rulebook.refusal import Refusal
from rulebook.words import signed


def mood_in_words(mood: Mood) -> str:
    if not mood.modifier:
        return mood.name
    return f"{mood.name}: {mood.stat or 'all rolls'} {signed(mood.modifier)}"


def begin_mood(act: Act, entry: Entry, roller: Roller, mood: Mood) -> None:
    """A mood takes the place of any of its name, so that two inspirations never add up."""
    act.change_all(
        entry, [each for each in roller.effects if each.name == mood.name], present=False
    )
    effect = Effect(
        character=roller.character,
        adventure_id=entry.adventure_id,
        entry=entry,
        number=entry.number,
        name=mood.name,
        modifier=mood.modifier,
        stat=mood.stat,
        then=mood.then,
    )
    act.add(entry, effect)


@operation
def end_mood(act: Act, effect: Effect) -> None:
    roller = Roller.of(in_hand(act.seat, effect.character_id))
    if not (lasting := next((each for each in roller.effects if each == effect), None)):
        raise Refusal("That has already ended.")
    then = f", and {lasting.then.lower()} follows" if lasting.then else ""
    ended = MoodEnded(text=f"{roller.character}: “{lasting.name}” ends{then}.")
    entry = act.log(ended, about=roller.character.pk, parent=lasting.entry)
    act.change(entry, lasting, present=False)
    if lasting.then:
        begin_mood(act, entry, roller, Mood(lasting.then))


def end_moods(act: Act, entry: Entry, effects: QuerySet[Effect]) -> None:
    act.change_all(entry, list(effects.filter(present=True)), present=False)
