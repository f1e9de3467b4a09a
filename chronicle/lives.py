"""Arrivals, weddings, births and deaths.

They are read from the people as they now stand, so it doesn't matter what recorded them, and
whatever is undone or corrected is so here too.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple, Self

from django.core.cache import cache
from django.db.models import Exists, IntegerField, OuterRef, Q, QuerySet
from django.db.models.fields.json import KT
from django.db.models.functions import Cast

from campaign.access import Shown
from campaign.fact import KINDS
from campaign.facts import Undone
from campaign.journal.threads import lines_of
from campaign.models import Change, Entry
from campaign.prepared import prepared
from characters.facts import Fated, Succeeded
from characters.models import Character
from chronicle.events import Event, Phrase, listed
from chronicle.reader import Known, Reader
from rolls.facts.fights import FightEnded


class Logged(NamedTuple):
    kind: str
    about: int | None
    headline: str
    secret: bool
    adventure: int | None

    @classmethod
    def of(cls, entry: Entry) -> Self:
        return cls(
            entry.kind, entry.about, entry.fact.headline(), entry.is_secret, entry.adventure_id
        )


def years_of_lives(reader: Reader) -> set[int]:
    people = reader.people.values()
    years = {each.born for each in people if each.of_a_house}
    years |= {each.died for each in people if _is_mourned(each)}
    years |= {year for each in reader.weddings for year in (each.year, each.ended)}
    return {year for year in years if year and year > 0}


def fights_among(reader: Reader, logged: list[Logged]) -> dict[int | None, list[Event]]:
    """By adventure, since they are told there and not with the houses."""
    fights = defaultdict(list)
    for each in logged:
        if each.kind == FightEnded.kind:
            fights[each.adventure].append(_quoted(reader, each))
    return fights


def lives_in(reader: Reader, year: int, logged: list[Logged], news: list[str]) -> list[Event]:
    """`news` is the winter's, which may say how someone died."""
    events = [
        *_arrivals(reader, year, {each.about for each in logged if each.kind == Succeeded.kind}),
        *_weddings(reader, year),
        *_births(reader, year),
        *_deaths(reader, year, news),
        *(
            _quoted(reader, each)
            for each in logged
            if each.kind != FightEnded.kind and (not each.about or each.about in reader.people)
        ),
    ]
    # What winter brought came after everything that was played.
    return sorted(events, key=lambda event: _in_words(event).removesuffix(".") in news)


def _in_words(event: Event) -> str:
    return "".join(part if isinstance(part, str) else part.text for part in event.phrase)


def _arrivals(reader: Reader, year: int, heirs: set[int | None]) -> Iterator[Event]:
    new = [each for each in reader.people.values() if each.is_knight and each.first_year == year]
    if knights := [reader.link(each) for each in new if each.id not in heirs]:
        yield Event((*listed(knights), f" {'enter' if knights[1:] else 'enters'} the tale."))


def _weddings(reader: Reader, year: int) -> Iterator[Event]:
    for first, second, made, ended in reader.weddings:
        if year in (made, ended):
            one, other = reader.link(first), reader.link(second)
            shown = sorted((first.shown, second.shown))
            secret = shown[0] == Shown.NOTHING or shown[1] != Shown.EVERYTHING
            if made == year:
                yield Event((one, " marries ", other, "."), secret=secret)
            if ended == year:
                yield Event(("The marriage of ", one, " and ", other, " ends."), secret=secret)


def _births(reader: Reader, year: int) -> Iterator[Event]:
    for child in reader.people.values():
        if child.born == year and child.of_a_house:
            known = (reader.people.get(pk or 0) for pk in (child.first_parent, child.second_parent))
            parents = [each for each in known if each]
            to: Phrase = (" to ", *listed([*map(reader.link, parents)])) if parents else ()
            secret = child.shown != Shown.EVERYTHING or not all(each.shown for each in parents)
            yield Event((reader.link(child), " is born", *to, "."), secret=secret)


def _deaths(reader: Reader, year: int, news: list[str]) -> Iterator[Event]:
    dead = [each for each in reader.people.values() if each.died == year and _is_mourned(each)]
    if not dead:
        return
    seen = _standing(reader, _deaths_recorded(reader.campaign.pk, reader.audience.value, year))
    causes = {entry.about: entry for entry in seen}
    for each in dead:
        secret = each.shown != Shown.EVERYTHING
        if entry := causes.get(each.id):
            yield _quoted(reader, Logged.of(entry))._replace(secret=secret or entry.is_secret)
        else:
            yield Event((reader.link(each), f"{_manner(each, news)}."), secret=secret)


def _manner(dead: Known, news: list[str]) -> str:
    """How winter's news has it. A baby may bear the name of the mother who died with it."""
    told = [line.removeprefix(dead.name) for line in news if line.startswith(f"{dead.name} dies")]
    newborn = dead.born == dead.died
    return max(told, key=lambda line: line.endswith(" at birth") == newborn, default=" dies")


def _is_mourned(person: Known) -> bool:
    """Not every bandit's end is history."""
    return person.of_a_house or person.shown != Shown.NOTHING


def logged_in(reader: Reader, year: int) -> list[Logged]:
    """The year's standing entries that are told. They are kept until one more comes, or an undo."""
    asked = reader.campaign.pk, reader.audience.value, year
    key = ":".join(map(str, ("logged", *asked, *_last_of_note(*asked))))
    if (logged := cache.get(key)) is None:
        cache.set(key, logged := [*map(Logged.of, _standing(reader, _of_note(*asked)))])
    return list(logged)


def _quoted(reader: Reader, entry: Logged) -> Event:
    """An entry's headline, with a link on its subject's name."""
    headline, subject = entry.headline, reader.people.get(entry.about or 0)
    if not subject or subject.name not in headline:
        return Event((headline,), secret=entry.secret)
    before, _, after = headline.partition(subject.name)
    return Event((before, reader.link(subject), after), secret=entry.secret)


def _standing(reader: Reader, entries: Iterable[Any]) -> list[Entry]:
    """Of entries that are `_marked`. Few threads hold an undo, and only those are read."""
    found = list(entries)
    doubtful = {entry.root for entry in found if entry.beside_an_undo}
    lines = lines_of(reader.campaign.pk, doubtful) if doubtful else {}
    return [entry for entry in found if entry.root not in doubtful or lines[entry.number].stands]


def _marked(entries: QuerySet[Entry]) -> QuerySet[Entry]:
    thread = Entry.objects.filter(campaign=OuterRef("campaign"), root=OuterRef("root"))
    return entries.annotate(beside_an_undo=Exists(thread.filter(kind=Undone.kind))).order_by(
        "number"
    )


@prepared
def _deaths_recorded(campaign: int, audience: int, year: int) -> QuerySet[Entry]:
    """The entry that recorded a death has its cause, and may be of any later year."""
    dead = Character.objects.filter(campaign=campaign, died=year).values("pk")
    died = Change.objects.filter(entry=OuterRef("pk"), model=Character._meta.label_lower)
    died = died.annotate(year=Cast(KT("after__died"), IntegerField())).filter(year=year)
    fates = Entry.objects.filter(about__in=dead, kind=Fated.kind, audience__lte=audience)
    return _marked(fates.filter(Exists(died)))


def _chronicled() -> list[str]:
    return [kind for kind, fact in KINDS.items() if fact.chronicled]


@prepared
def _of_note(campaign: int, audience: int, year: int) -> QuerySet[Entry]:
    entries = Entry.objects.filter(campaign=campaign, year=year, audience__lte=audience)
    # A death is told in the year that it happened, which leaves retirements.
    retiring = Exists(Change.objects.filter(entry=OuterRef("pk"), after__retired=True))
    told = Q(kind__in=_chronicled()) | Q(retiring, kind=Fated.kind)
    return _marked(entries.filter(told))


@prepared
def _last_of_note(campaign: int, audience: int, year: int) -> QuerySet[Entry, int]:
    entries = Entry.objects.filter(campaign=campaign, year=year, audience__lte=audience)
    notable = entries.filter(kind__in=[Fated.kind, Undone.kind, *_chronicled()])
    return notable.order_by("-number").values_list("number", flat=True)[:1]
