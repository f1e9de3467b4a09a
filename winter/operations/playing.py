"""Rolling and choosing while winter is open. Nothing here touches a sheet."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from campaign.access import require_gm
from campaign.journal import Act, operation
from campaign.models import Entry
from characters.models import Character
from characters.queries import in_hand
from rolls.levels import Roller, named
from rolls.operations.casting import cast
from rulebook.refusal import Refusal
from rulebook.winter.account import Faces, Lever, Question, Ruling, Thrown, Wanted
from rulebook.words import figure
from winter.facts import Cast, WinterDecided, WinterRolled
from winter.forecasts import Forecast, forecast_of, forecasts
from winter.keys import TAG
from winter.models import WinterDie
from winter.operations.turning import must_be, phase
from winter.solos import SOLO_ROLL

Watch = Callable[[Forecast], None] | None
"""Is handed each forecast that an operation works on, so that its caller needn't make another."""


@operation
def roll_winter(
    act: Act, knight: Character, year: int, only: str = "", *, watch: Watch = None
) -> None:
    """Roll up to the next real choice, or `only` the dice whose keys start so."""
    forecast = _in_hand(act, knight, year, watch)
    cup = _Cup(act, forecast, only, by_hand=bool(act.actor.typed))
    forecast.play(cup)
    if entry := cup.log():
        _store(act, entry, forecast, rolls_on=not (only or act.actor.typed))


@operation
def choose(
    act: Act, knight: Character, year: int, key: str, answer: str, *, watch: Watch = None
) -> None:
    """An empty answer to a question in words goes back to what it was at first."""
    forecast = _in_hand(act, knight, year, watch)
    question = open_question(forecast, key)
    if question.for_gm:
        require_gm(act.seat, "That is for the GM to decide.")
    if question.sealed:
        require_gm(act.seat, "Its die has been rolled, so only the GM can change that now.")
    if not (option := question.option(answer)):
        raise Refusal("That isn't one of the choices now. Look them over again.")
    if len(answer) > question.longest:
        raise Refusal(f"Keep that to {figure(question.longest)} characters.")
    if not question.options and (tag := TAG.search(answer)):
        # An archive would take it for an id.
        raise Refusal(f"Write “{tag[0]}” without the #.")
    if forecast.choices.get(key, "") == answer:
        return
    entry = _log(act, forecast, f"{question.title}: {option.label or question.default or 'none'}")
    forecast.choices[key] = answer
    _play_on(act, entry, forecast)


@operation
def overrule(
    act: Act,
    knight: Character,
    year: int,
    key: str,
    value: int | None,
    reason: str,
    *,
    watch: Watch = None,
) -> None:
    """Put the GM's figure in place of a result, or with None take that back. The dice stay."""
    require_gm(act.seat, "Only a GM overrides a result.")
    forecast = _in_hand(act, knight, year, watch)
    lever = open_lever(forecast, key)
    if not reason:
        raise Refusal("Give a reason, for the log.")
    if value is not None and not lever.least <= value <= lever.most:
        least, most = lever.written(lever.least), lever.written(lever.most)
        raise Refusal(f"That can be from {least} to {most}.")
    rulings = {each: ruling for each, ruling in forecast.rulings.items() if each != key}
    if value is not None:
        rulings[key] = Ruling(value, reason)
    if rulings != forecast.rulings:
        was = lever.label if lever.words else f"{lever.label} {lever.written(lever.value)}"
        now = "stands after all" if value is None else f"becomes {lever.written(value)}"
        entry = _log(act, forecast, f"By the GM’s word, {was} {now} ({reason})")
        forecast.rulings = rulings
        _play_on(act, entry, forecast)


@operation
def ride_solo(act: Act, knight: Character, year: int, stat: str, modifier: int = 0) -> None:
    forecast = _in_hand(act, knight, year)
    if not forecast.may_go_solo:
        raise Refusal(f"{forecast.character} has no solo left this year.")
    roller = Roller.of(forecast.character)
    roll = cast(act, roller, roller.aim(stat, named("modifier", modifier)), solo=True)
    entry = _log(act, forecast, f"#{roll.number} was the solo of {year}")
    forecast.choices[SOLO_ROLL] = str(roll.number)
    _store(act, entry, forecast)


@operation
def set_ready(
    act: Act, knight: Character, year: int, ready: bool = True, *, watch: Watch = None
) -> None:
    forecast = _in_hand(act, knight, year, watch)
    if ready and forecast.step:
        raise Refusal(f"{forecast.character} has yet to finish: {forecast.step}.")
    if forecast.plan.ready != ready:
        entry = _log(act, forecast, "Ready" if ready else "Not ready after all")
        _store(act, entry, forecast, ready=ready)


@operation
def finish_winters(
    act: Act, year: int, only: Callable[[Character], bool] = bool, *, watch: Watch = None
) -> None:
    """Roll what is left and make the plain choices. A knight's death still waits for the GM."""
    require_gm(act.seat, "Only a GM finishes for others.")
    must_be(act, year, winter_open=True)
    for forecast in forecasts(act.campaign, only):
        if watch:
            watch(forecast)
        cup, chosen = _Cup(act, forecast), []
        while isinstance(asked := forecast.play(cup).awaited, Question) and asked.suggest:
            option = asked.option(asked.suggest())
            assert option
            forecast.choices[asked.key] = option.value
            chosen.append(f"{asked.title}: {option.label}")
        entry = cup.log()
        if chosen or (not asked and not forecast.plan.ready and not entry):
            entry = _log(act, forecast, ". ".join(["Finished by the GM", *chosen]))
        if entry:
            _store(act, entry, forecast, rolls_on=True, ready=True)


def open_question(forecast: Forecast, key: str) -> Question:
    if not (question := forecast.course.questions.get(key)):
        raise Refusal("That choice is no longer part of this knight's year.")
    return question


def open_lever(forecast: Forecast, key: str) -> Lever:
    if not (lever := forecast.course.levers.get(key)):
        raise Refusal("That result is no longer part of this knight's year.")
    return lever


@dataclass
class _Cup:
    """Throws the dice that a winter asks for, and then puts them beyond recall."""

    act: Act
    forecast: Forecast
    only: str = ""
    by_hand: bool = False
    thrown: dict[Wanted, Faces] = field(default_factory=dict)

    def __call__(self, wanted: Wanted) -> Faces | None:
        # What was typed in is one roll's faces, and no other's.
        if not wanted.key.startswith(self.only) or (self.by_hand and self.thrown):
            return None
        faces, _ = self.act.throw(wanted.dice, by_hand=self.by_hand)
        self.thrown[wanted] = faces
        self.forecast.dice[wanted.key] = Thrown(faces, wanted.level)
        return faces

    def log(self) -> Entry | None:
        if not self.thrown:
            return None
        head, year = self.forecast.character, self.forecast.house.year
        WinterDie.objects.bulk_create(
            WinterDie(
                character_id=self.forecast.keeper(wanted.key),
                year=year,
                key=wanted.key,
                faces=faces,
                level=wanted.level,
            )
            for wanted, faces in self.thrown.items()
        )
        dice = tuple(Cast(label=wanted.label, faces=faces) for wanted, faces in self.thrown.items())
        fact = WinterRolled(who=head.name, phase=phase(self.act), dice=dice, typed=self.by_hand)
        return self.act.log(fact, about=head.pk, year=year, secret=head.is_private)


def _in_hand(act: Act, knight: Character, year: int, watch: Watch = None) -> Forecast:
    must_be(act, year, winter_open=True)
    knight = in_hand(act.seat, knight.pk)
    if not (forecast := forecast_of(act.campaign, knight.pk)):
        raise Refusal(f"{knight} has no {phase(act).lower()} to play this year.")
    if watch:
        watch(forecast)
    return forecast


def _play_on(act: Act, entry: Entry, forecast: Forecast) -> None:
    """After a decision, roll whatever it calls for, if the player is rolling everything."""
    forecast.choices = {key: answer for key, answer in forecast.choices.items() if answer}
    cup = _Cup(act, forecast)
    forecast.play(cup if forecast.plan.rolls_on and not act.actor.typed else None)
    cup.log()
    _store(act, entry, forecast)


def _store(act: Act, entry: Entry, forecast: Forecast, **own: bool) -> None:
    """Write the forecast's choices and rulings, each to the plan that keeps it."""
    for key, question in forecast.course.questions.items():
        if question.by_lot and question.default:
            forecast.choices.setdefault(key, question.default)
    rulings = {key: list(ruling) for key, ruling in forecast.rulings.items()}
    for keeper, plan in forecast.plans.items():
        values: dict[str, Any] = dict(own) if plan is forecast.plan else {}
        for name, held in (("choices", forecast.choices), ("rulings", rulings)):
            others = {k: v for k, v in getattr(plan, name).items() if forecast.keeper(k) != keeper}
            values[name] = others | forecast.kept_by(keeper, held)
        if plan.pk:
            act.change(entry, plan, **values)
        else:
            vars(plan).update(values)
            act.add(entry, plan)


def _log(act: Act, forecast: Forecast, text: str) -> Entry:
    head = forecast.character
    fact = WinterDecided(text=f"{head}’s {phase(act).lower()}. {text}.")
    return act.log(fact, about=head.pk, year=forecast.house.year, secret=head.is_private)
