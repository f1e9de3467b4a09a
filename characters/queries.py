import re
from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache

from django.db.models import Exists, Max, OuterRef, Q, QuerySet
from django.http import Http404

from campaign.access import Shown, least_shown, require_control, sees
from campaign.facts import Undone
from campaign.journal.threads import FOLDED
from campaign.models import Audience, Campaign, Change, Entry, Seat
from campaign.prepared import prepared
from characters.facts import CheckChanged, Deleted, Edited, Joined, Kindred
from characters.models import IN_PLAY, UNSETTLED, Character, Check, Stat, Wound
from rulebook import sheet as rules
from rulebook.checks import Mark
from rulebook.refusal import Refusal
from rulebook.sheet import Kind, Sheet

_KINDS = {kind.value: kind for kind in Kind}
_MARKS = {mark.value: mark for mark in Mark}

Marks = dict[str, Mark]


def known_character(seat: Seat, character_id: int) -> Character:
    """Someone whose name, at least, this seat may see. Ask `sees` before showing any more."""
    found = _character(seat.campaign_id, character_id)
    if not found or found[0].shown < least_shown(seat):
        raise Http404
    return found[0]


def visible_character(seat: Seat, character_id: int) -> Character:
    if not sees(seat, character := known_character(seat, character_id)):
        raise Http404
    return character


def controlled_character(seat: Seat, character_id: int) -> Character:
    character = visible_character(seat, character_id)
    require_control(seat, character)
    return character


def find_character(campaign: int, character_id: int | None) -> Character | None:
    return next(iter(_character(campaign, character_id)), None) if character_id else None


def in_hand(seat: Seat, character_id: int) -> Character:
    """A character for an operation to act on, read afresh now that it holds the lock."""
    if not (character := find_character(seat.campaign_id, character_id)):
        raise Refusal("That character is no longer in the campaign.")
    require_control(seat, character)
    return character


@prepared
def knights_of(campaign: int) -> QuerySet[Character]:
    """The players' knights who are in play."""
    # `__in`, because SQLite won't use the index for the bare column that `=True` compiles to.
    knights = Character.objects.filter(campaign=campaign, is_knight__in=[True])
    return knights.filter(IN_PLAY, spare=False).order_by("name", "pk")


def knights_played_by(seats: QuerySet[Seat]) -> list[Character]:
    knights = Character.objects.filter(IN_PLAY, seat__in=seats, is_knight=True)
    return list(knights.order_by("name", "pk"))


def visible_people(seat: Seat) -> QuerySet[Character]:
    people = Character.objects.filter(campaign=seat.campaign_id, present=True)
    return people.filter(shown__gte=least_shown(seat)).order_by("name", "pk")


def controlled_people(seat: Seat) -> QuerySet[Character]:
    people = visible_people(seat)
    return people if seat.is_gm else people.filter(seat=seat, shown=Shown.EVERYTHING)


def without_extras(campaign: Campaign, people: QuerySet[Character]) -> QuerySet[Character]:
    """Leave out foes made for past years' fights, unless the GM has since named or shown them."""
    titles = "|".join(re.escape(each.role.title) for each in campaign.rules.preset.foes.values())
    mustered = Entry.objects.filter(about=OuterRef("pk"), kind=Joined.kind, parent=FOLDED)
    return people.exclude(
        Q(shown=Shown.NOTHING, first_year__lt=campaign.year)
        & Q(name__regex=rf"^({titles})( [0-9]+)?$")
        & Exists(mustered)
    )


def sheet_of(character: Character) -> Sheet:
    return _sheet(tuple(_stats(character.pk)))


@lru_cache(maxsize=256)
def _sheet(stats: tuple[tuple[str, str, int, str, str, int], ...]) -> Sheet:
    """Scores change about once a year, and every roll needs them."""
    return Sheet(rules.Stat(_KINDS[stat[0]], *stat[1:]) for stat in stats)


def stat_names_among(characters: Iterable[Character]) -> list[str]:
    stats = Stat.objects.filter(character__in=characters, present=True)
    pairs = stats.values_list("name", "opposite").distinct()
    return sorted({name for pair in pairs for name in pair if name})


def marks_of(character: Character, sheet: Sheet) -> Marks:
    """The check that each stat shows."""
    return best_marks(sheet, _best_unsettled(character.pk))


def best_marks(sheet: Sheet, checks: Iterable[tuple[int, bool, int]]) -> Marks:
    names = {stat.id: stat.names for stat in sheet.stats}
    marks: Marks = {}
    for stat, on_opposite, mark in checks:
        if stat in names:
            name = names[stat][on_opposite]
            marks[name] = _MARKS[max(mark, marks.get(name, 0))]
    return marks


def unsettled_checks(character: Character) -> QuerySet[Check]:
    return Check.objects.filter(UNSETTLED, character=character)


def earned_by(sheet: Sheet, checks: QuerySet[Check]) -> tuple[Marks, dict[str, list[int]]]:
    """Each stat's best mark among these checks, and the numbers of the entries that gave one."""
    rows = list(checks.values_list("stat", "on_opposite", "mark", "entry__number"))
    names = {stat.id: stat.names for stat in sheet.stats}
    numbers = defaultdict(list)
    for stat, on_opposite, _, number in sorted(rows, key=lambda row: row[3]):
        if stat in names:
            numbers[names[stat][on_opposite]].append(number)
    return best_marks(sheet, (row[:3] for row in rows)), numbers


def entries_that_wounded(characters: Iterable[Character]) -> tuple[int, ...]:
    """The numbers of the entries that gave these people the wounds that they have now."""
    return tuple(sorted({number for each in characters for (number,) in _woundings(each.pk)}))


def keeps_accounts(seat: Seat, character: Character) -> bool:
    """Glory, chips and checks are the GM's to change, except while a knight is moving in."""
    return seat.is_gm or is_moving_in(seat.campaign, character)


def is_moving_in(campaign: Campaign, character: Character) -> bool:
    paperwork = [each.kind for each in (Joined, Edited, CheckChanged, Kindred, Deleted, Undone)]
    entries = Entry.objects.filter(about=character.pk, audience=Audience.TABLE)
    is_new = character.is_knight and character.first_year == campaign.year_in_play
    return is_new and not entries.exclude(kind__in=paperwork).exists()


@prepared
def _character(campaign: int, character: int) -> QuerySet[Character]:
    return Character.objects.filter(campaign=campaign, pk=character, present=True)


@prepared
def _stats(character: int) -> QuerySet[Stat, tuple[str, str, int, str, str, int]]:
    stats = Stat.objects.filter(character=character, present=True).order_by("pk")
    return stats.values_list("kind", "name", "value", "opposite", "base", "pk")


@prepared
def _best_unsettled(character: int) -> QuerySet[Check, tuple[int, bool, int]]:
    checks = Check.objects.filter(UNSETTLED, character=character)
    return checks.values_list("stat", "on_opposite").annotate(Max("mark"))


@prepared
def _woundings(character: int) -> QuerySet[Change, tuple[int]]:
    wounds = Wound.objects.filter(character=character, present=True).values("pk")
    given = Change.objects.filter(model=Wound._meta.label_lower, row__in=wounds)
    return given.filter(before__isnull=True).values_list("entry__number")
