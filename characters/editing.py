"""The form behind a sheet's edit page."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from django.core.exceptions import ValidationError

from campaign import limits
from campaign.edits import Edits
from campaign.fields import Number, name_field, note_field, switch
from campaign.models import Seat
from campaign.seen import SeenForm
from characters.forms.fields import Suggesting, gender_field, seat_field, year_field
from characters.forms.people import shown_field
from characters.layout import in_order
from characters.models import Character
from characters.operations.people import CHECK, SCORE, details_of
from characters.queries import keeps_accounts, marks_of, sheet_of
from rulebook.sheet import Kind

NO_REWARD = "Unlike an award, a change here earns no points."
_SCORE = Number(0, limits.SCORE)
_MODIFIER = Number(-limits.SCORE, limits.SCORE)


class Box(NamedTuple):
    """One score's inputs."""

    name: str
    score: str
    mark: int
    marks: tuple[tuple[int, str], ...]
    """The checks that can be entered, with their signs."""
    error: str


class EditForm(SeenForm):
    """A sheet has some eighty scores, so they are read and drawn in bulk and not as fields."""

    name = name_field()
    age = Number(0, limits.AGE, label="Age")
    glory = Number(0, limits.GLORY, label="Glory", help_text=NO_REWARD)
    chips = Number(0, limits.CHIPS, label="Chips")
    reputation = Number(-limits.SCORE, limits.SCORE, blank=0, label="Reputation")
    status = Number(-limits.SCORE, limits.SCORE, blank=0, label="Status")

    def __init__(self, data: Any, seat: Seat, character: Character) -> None:
        self.sheet = sheet = sheet_of(character)
        self._checks_in_use = seat.campaign.rules.checks
        accounts = keeps_accounts(seat, character)
        self._checkable = accounts and character.is_knight
        self._marks = marks_of(character, sheet)
        self._errors_by_stat: dict[str, str] = {}
        details = details_of(character, seat.campaign.year)
        if not seat.is_gm:
            del details["tags"]
        scores = {SCORE + name: sheet.score(name) for name in sheet.names()}
        checks = {CHECK + name: self._marks.get(name, 0) for name in sheet.names()}
        super().__init__(data, details | scores | checks)
        self._describe(seat, character)
        if not accounts:
            del self.fields["glory"]
        if not (self._checkable and seat.campaign.rules.options.chips):
            del self.fields["chips"]
        if seat.is_gm and character.is_knight:
            self.fields["seat_id"] = seat_field(seat.campaign)
        if seat.is_gm and character.retired:
            self.fields["retired"] = switch("Retired", "Clear this to bring them back into play.")

    def _describe(self, seat: Seat, character: Character) -> None:
        faiths = list(seat.campaign.rules.preset.ideals.faiths)
        self.fields |= {
            "gender": gender_field(),
            "homeland": name_field("Homeland", required=False),
            "culture": name_field("Culture", required=False),
            "faith": name_field("Faith", required=False, widget=Suggesting(faiths)),
            "lord": name_field("Lord", required=False),
            "rank": name_field("Class", required=False),
            "description": note_field("Description"),
        }
        if character.died is not None:
            del self.fields["age"]
            self.fields["birth_year"] = year_field("Born")
            if seat.is_gm or not character.is_knight:
                self.fields["died"] = year_field("Died", required=False)
        if character.is_knight:
            self.fields["spare"] = switch("A spare knight", "Waits at home, off the GM's screen.")
        elif seat.is_gm:
            self.fields["tags"] = name_field(
                "Tags", required=False, help_text="With commas between."
            )
            self.fields["shown"] = shown_field()

    def clean_tags(self) -> str:
        tags = (tag.strip().lower() for tag in self.cleaned_data["tags"].split(","))
        return ", ".join(sorted(set(tags) - {""}))[: limits.NAME]

    def sections(self) -> Iterator[tuple[Kind, list[tuple[int, tuple[Box, ...]]]]]:
        for kind in Kind:
            stats = in_order(self.sheet, kind)
            yield kind, [(stat.id, tuple(map(self._box, stat.names))) for stat in stats]

    def clean(self) -> None:
        if "seen" in self.cleaned_data:
            self.scores, self.checks = self._scores(self.shown), self._checks(self.shown)
        if self._errors_by_stat:
            raise ValidationError(f"Nothing is saved yet. Mend {', '.join(self._errors_by_stat)}.")

    def _scores(self, shown: dict[str, Any]) -> Edits:
        edits = {}
        for key, score in shown.items():
            if key.startswith(SCORE) and (typed := self.data.get(key, str(score))) != str(score):
                name = key.removeprefix(SCORE)
                directed = name in self.sheet and self.sheet[name].kind is Kind.DIRECTED
                try:
                    edits[name] = score, (_MODIFIER if directed else _SCORE).clean(typed)
                except ValidationError as error:
                    self._errors_by_stat[name] = error.messages[0]
        return edits

    def _checks(self, shown: dict[str, Any]) -> Edits:
        marks = ((name, self._typed_mark(name)) for name in self.sheet.names())
        return {name: (shown[CHECK + name], mark) for name, mark in marks if mark is not None}

    def _tell(self, name: str, now: Any) -> str:
        if name in self.fields:
            return super()._tell(name, now)
        stat = name.partition(":")[2]
        if now is None:
            return f"{stat} has been renamed or removed."
        if name.startswith(SCORE):
            return f"{stat} is now {now}."
        return f"The check on {stat} is now {self._checks_in_use.signs.get(now, 'gone')}."

    def _typed_mark(self, name: str) -> int | None:
        typed = self.data.get(CHECK + name)
        return int(typed) if typed in ("0", "1", "2", "3") else None

    def _box(self, name: str) -> Box:
        held, typed = self._marks.get(name), self._typed_mark(name)
        marks: dict[str, int] = {}
        if self._checkable and self._checks_in_use.can_check(self.sheet[name].kind):
            # Where two marks share a sign, the one that is held stands for it.
            offered = (*self._checks_in_use.by_hand, *filter(None, [held]))
            marks = {self._checks_in_use.signs[mark]: mark.value for mark in offered}
        score = self.data.get(SCORE + name, str(self.sheet.score(name)))
        mark = int(held or 0) if typed is None else typed
        options = tuple((value, sign) for sign, value in marks.items())
        return Box(name, score, mark, options, self._errors_by_stat.get(name, ""))
