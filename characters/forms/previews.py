"""The form that shows what was read from sheets, to be corrected before anything is stored."""

import json
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from typing import Any, NamedTuple

from django import forms
from django.core.exceptions import ValidationError

from campaign import limits
from campaign.fields import Form, LongSelect, Number, name_field, switch
from campaign.models import Seat
from campaign.seen import SeenField
from characters.forms.fields import seat_field
from characters.forms.people import shown_field
from characters.importers.fitting import Score, Vocabulary, laid_over, usual_scores
from characters.importers.reading import Claim, Found, Reading
from characters.operations.imports import Arrival
from rulebook.refusal import Refusal
from rulebook.seeded import SeededDice
from rulebook.sheet import Kind, Sheet, Stat

LEAVE_OUT = "-"
_NO_STATS = Sheet([])


class Box(NamedTuple):
    """One score's input. A sheet has eighty, so they are read and drawn in bulk."""

    field: str
    kind: Kind
    label: str
    score: str
    remark: str
    error: str
    changes: bool


Asked = list[tuple[forms.BoundField, Any]]
"""Fields with their errors, as the form's template takes them."""


class Person(NamedTuple):
    reading: Reading
    fields: Asked
    boxes: list[Box]


class Preview(Form):
    """What the two previews share: matching names, settling disputes and correcting scores."""

    def __init__(self, data: Any, seat: Seat, readings: Sequence[Reading], own: Sheet) -> None:
        super().__init__(data)
        preset = seat.campaign.rules.preset
        self.readings, self.own = readings, own
        self.usual = preset.starting_sheet(SeededDice(0))
        self.is_whole = all(each.whole_in == preset.title for each in readings)
        self.vocabulary = Vocabulary(own, self.usual, exact=self.is_whole)
        self._errors_by_box: dict[str, str] = {}
        # A column of a spreadsheet is matched once, for everyone in it.
        self._matches: dict[str, str] = {}
        self._disputes: dict[tuple[int, int], str] = {}
        for person, reading in enumerate(readings):
            for place, found in enumerate(reading.found):
                if found.is_disputed:
                    self._ask_which(person, place, found)
                if not self.vocabulary.has(found.stat) and found.stat.name not in self._matches:
                    self._offer_matches(found.stat)
        if len(self.fields) > limits.SHEET_QUESTIONS:
            raise Refusal("That leaves too much to ask about at once. Bring fewer people.")

    @property
    def is_of_one(self) -> bool:
        return len(self.readings) == 1

    def asked(self, names: Iterable[str]) -> Asked:
        return [(self[name], self[name].errors) for name in names if name in self.fields]

    def disputes(self) -> Asked:
        return self.asked(self._disputes.values())

    def matches(self) -> Asked:
        return self.asked(self._matches.values())

    def _ask_which(self, person: int, place: int, found: Found) -> None:
        whose = "" if self.is_of_one else f"{self.readings[person].name}: "
        self._disputes[person, place] = name = f"which-{person}-{place}"
        self.fields[name] = forms.ChoiceField(
            label=whose + " / ".join(found.stat.names),
            choices=[*enumerate(map(str, found.claims)), (LEAVE_OUT, "Leave it out")],
            widget=forms.RadioSelect,
            required=self.is_of_one or not self.is_bound or f"take-{person}" in self.data,
            error_messages={"required": "Say which is right."},
        )

    def _offer_matches(self, stat: Stat) -> None:
        kinds = () if stat.kind is Kind.ATTRIBUTE else (Kind.SKILL, Kind.COMBAT, Kind.PASSION)
        keep = [(f"new:{kind}", f"Add it to {kind.heading.lower()}") for kind in kinds]
        near = self.vocabulary.suggestion(stat)
        others = sorted(self.vocabulary.matches_for(stat), key=lambda name: name != near)
        self._matches[stat.name] = name = f"match-{len(self._matches)}"
        self.fields[name] = forms.ChoiceField(
            label=f"What is {stat.name}?",
            choices=[
                *keep,
                (LEAVE_OUT, "Leave it out"),
                *((f"is:{n}", f"It is {n}") for n in others),
            ],
            initial=f"new:{stat.kind}" if keep else LEAVE_OUT,
            help_text=f"Could it be {near}?" if near else "",
            required=False,
            widget=LongSelect,
        )

    def boxes(self, person: int) -> Iterator[Box]:
        for place, found in enumerate(self.readings[person].found):
            if not found.is_disputed:
                placed = self.vocabulary.place(found, found.claims[0])
                yield self._box(f"score-{person}-{place}", *placed)

    def _box(self, field: str, stat: Stat, claim: Claim) -> Box:
        side, score = claim
        was = self.own.score(side) if side in self.own else None
        remarks = [f"/ {name}" for name in stat.names if name != side]
        if stat.kind is Kind.ATTRIBUTE and side not in self.usual:
            remarks.append("(not in these rules)")
        elif self.own.stats and was != score:
            remarks.append("(new)" if was is None else f"(was {was})")
        typed, error = self.data.get(field, str(score)), self._errors_by_box.get(field, "")
        return Box(
            field, stat.kind, side, typed, " ".join(remarks), error, was != score or bool(error)
        )

    def scores(self, person: int) -> Iterator[Score]:
        """As corrected. An emptied box leaves its stat out."""
        for place, found in enumerate(self.readings[person].found):
            if claim := self._claim(person, place, found):
                yield from self._matched(found, claim)

    def _claim(self, person: int, place: int, found: Found) -> Claim | None:
        if found.is_disputed:
            which = self.cleaned_data.get(self._disputes[person, place], LEAVE_OUT)
            return None if which == LEAVE_OUT else found.claims[int(which)]
        side, read = found.claims[0]
        score = self.typed(f"score-{person}-{place}", read, signed=found.stat.kind is Kind.DIRECTED)
        return None if score is None else Claim(side, score)

    def typed(self, field: str, read: int | None, *, signed: bool = False) -> int | None:
        number = Number(-limits.SCORE * signed, limits.SCORE, required=False)
        try:
            score: int | None = number.clean(self.data.get(field, read))
        except ValidationError as error:
            self._errors_by_box[field] = " ".join(error.messages)
            return None
        return score

    def _matched(self, found: Found, claim: Claim) -> Iterator[Score]:
        if self.vocabulary.has(found.stat):
            yield self.vocabulary.place(found, claim)
            return
        field = self._matches[found.stat.name]
        verb, _, what = (self.cleaned_data.get(field) or self[field].initial).partition(":")
        if verb == "is" and (stat := self.vocabulary.matches_for(found.stat).get(what)):
            yield Score(stat, claim._replace(side=what))
        elif verb == "new" and found.stat.kind is not Kind.ATTRIBUTE:
            base = found.stat.base if Kind(what).is_skill else ""
            stat = found.stat._replace(kind=Kind(what), base=base)
            yield self.vocabulary.place(found._replace(stat=stat), claim)

    def verify_boxes(self) -> None:
        if self._errors_by_box:
            raise ValidationError("A score needs correcting. It is marked below.")


class ArrivalsPreview(Preview):
    """New knights or NPCs."""

    def __init__(self, data: Any, seat: Seat, readings: Sequence[Reading]) -> None:
        super().__init__(data, seat, readings, _NO_STATS)
        self.seat = seat
        if seat.is_gm:
            self.fields["role"] = forms.ChoiceField(
                label="Bring in as",
                choices=[("npc", "NPC"), ("knight", "Player’s knight")],
                initial="knight" if self.is_of_one else "npc",
            )
            self.fields["seat_id"] = seat_field(seat.campaign)
            self.fields["seat_id"].help_text = "For a knight."
            self.fields["shown"] = shown_field()
            self.fields["shown"].help_text = "For an NPC."
        self.fields["usual"] = switch(
            "Give the usual starting scores for what a sheet leaves out",
            "Attributes, traits and skills, but never a passion and never a 0.",
        )
        self.fields["usual"].initial = not self.is_whole
        for person, reading in enumerate(readings):
            self._describe(person, reading)

    def _describe(self, person: int, reading: Reading) -> None:
        fields: dict[str, forms.Field] = {}
        if not self.is_of_one:
            fields["take"] = forms.BooleanField(
                label="Bring in", required=False, initial=self.seat.is_gm
            )
        taken = self.is_of_one or f"take-{person}" in self.data
        fields["name"] = name_field(initial=reading.name, required=taken)
        for label, most, read in (
            ("Glory", limits.GLORY, reading.glory),
            ("Age", limits.AGE, reading.age),
        ):
            fields[label.lower()] = Number(0, most, label=label, initial=read, required=False)
        self.fields.update({f"{name}-{person}": field for name, field in fields.items()})

    def choices(self) -> Asked:
        return self.asked(("role", "seat_id", "shown", "usual"))

    @cached_property
    def people(self) -> list[Person]:
        return [
            Person(
                reading,
                self.asked(f"{name}-{person}" for name in ("take", "name", "glory", "age")),
                _by_kind([*self.boxes(person), *self._empty_boxes(person)]),
            )
            for person, reading in enumerate(self.readings)
        ]

    def _lacking(self, person: int) -> list[Stat]:
        given = {found.stat.name for found in self.readings[person].found}
        return [stat for stat in self.usual.of_kind(Kind.ATTRIBUTE) if stat.name not in given]

    def _empty_boxes(self, person: int) -> Iterator[Box]:
        for stat in self._lacking(person) if self.is_of_one else ():
            field = f"score-{stat.name}"
            typed, error = self.data.get(field, ""), self._errors_by_box.get(field, "")
            remark = f"(not given; usually {stat.value})"
            yield Box(field, stat.kind, stat.name, typed, remark, error, changes=True)

    def clean(self) -> None:
        if self.errors:
            return
        everyone = range(len(self.readings))
        taken = [each for each in everyone if self.cleaned_data.get(f"take-{each}", True)]
        if not taken:
            raise ValidationError("Tick at least one person to bring in.")
        if len(taken) > 1 and not self.seat.is_gm:
            raise ValidationError("Tick only your own knight.")
        self.arrivals = [self._arrival(person) for person in taken]

    def _arrival(self, person: int) -> Arrival:
        name, glory, age = (
            self.cleaned_data[f"{each}-{person}"] for each in ("name", "glory", "age")
        )
        scores = list(self.scores(person))
        for stat in self._lacking(person):
            if (score := self.typed(f"score-{stat.name}", None)) is not None:
                scores.append(Score(stat, Claim(stat.name, score)))
        self.verify_boxes()
        start = usual_scores(self.usual) if self.cleaned_data["usual"] else _NO_STATS
        given = {*start.names(), *(score.stat.name for score in scores)}
        if lacking := [each for each in self.usual.names(Kind.ATTRIBUTE) if each not in given]:
            raise ValidationError(
                f"{name} has no {', '.join(lacking)}. The rules need every attribute: "
                "fill them in, or take the usual starting scores."
            )
        try:
            sheet = laid_over(start, scores, self.usual)
        except Refusal as refusal:
            raise ValidationError(f"{name}: {refusal}") from refusal
        reading = self.readings[person]
        return Arrival(name, sheet, glory, age, reading.details, reading.notes)


class DifferencesPreview(Preview):
    """A sheet brought over someone who is already here."""

    seen = SeenField(required=False)

    def __init__(self, data: Any, seat: Seat, reading: Reading, own: Sheet) -> None:
        super().__init__(data, seat, [reading], own)
        self.held = {name: own.score(name) for name in own.names()}

    def seen_now(self) -> str:
        """Drawn afresh even on a refused form, because the differences shown are fresh too."""
        return forms.HiddenInput().render("seen", json.dumps(self.held))

    def differences(self) -> list[Box]:
        return _by_kind(box for box in self.boxes(0) if box.changes)

    def alike(self) -> list[Box]:
        return [box for box in self.boxes(0) if not box.changes]

    def clean(self) -> None:
        if not self.errors:
            self.wanted = list(self.scores(0))
            self.verify_boxes()


def _by_kind(boxes: Iterable[Box]) -> list[Box]:
    return sorted(boxes, key=lambda box: list(Kind).index(box.kind))
