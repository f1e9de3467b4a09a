"""Rolling a stat and logging it. Every kind of roll comes through here."""

from typing import Any

from campaign.journal import Act
from campaign.models import Adventure, Entry
from characters.operations.checks import give_check
from rolls.facts.rolls import Earned, Judged, Rolled, Sequel
from rolls.levels import Aim, Roller, style_of
from rulebook.outcomes import Outcome
from rulebook.refusal import Refusal


def cast(
    act: Act,
    who: Roller | str,
    aim: Aim,
    *,
    parent: Entry | None = None,
    adventure: Adventure | None = None,
    secret: bool = False,
    folded: bool = False,
    by_hand: bool = True,
    relies_on: tuple[int, ...] = (),
    **details: Any,
) -> Entry:
    """`who` is a character, or the name of a bare number. `details` are fields of `Rolled`."""
    roller = who if isinstance(who, Roller) else None
    character = roller.character if roller else None
    if character and character.died is not None:
        raise Refusal(f"{character} is dead, and rolls no more.")
    rules, style = act.campaign.rules, style_of(act.campaign, character, act.seat)
    faces, typed = act.throw(style.dice, by_hand=by_hand)
    result, why = style.read(aim.level, faces)
    by_knight = bool(character and character.is_knight)
    # A derived value, such as Dodge, is rolled like a stat but isn't one.
    stat = roller.sheet[aim.stat] if roller and aim.stat in roller.sheet else None
    fact = Rolled(
        who=character.name if character else str(who),
        stat=aim.stat,
        score=aim.score,
        modifiers=aim.modifiers,
        style=style.name,
        faces=faces,
        typed=typed,
        outcome=result.outcome,
        rank=result.rank,
        why=why,
        wording=rules.preset.wording.get(result.outcome, ""),
        by_knight=by_knight,
        checkable=bool(by_knight and stat and rules.checks.can_check(stat.kind)),
        relies_on=(*relies_on, *(modifier.mood for modifier in aim.modifiers if modifier.mood)),
        **details,
    )
    where: dict[str, Any] = {"parent": parent, "adventure": adventure, "folded": folded}
    if roller and not secret:
        return log_with_check(act, roller, fact, **where)
    about = character.pk if character else None
    return act.log(fact, about=about, secret=secret, **where)


def log_with_check(act: Act, roller: Roller, fact: Rolled, **where: Any) -> Entry:
    """Put a roll before the table, and leave its check on the sheet."""
    if fact.practice or fact.sequel is Sequel.SECOND_INSPIRATION:
        # An inspiration's second roll only reads a table: a success on it is no good news.
        return act.log(fact, about=roller.character.pk, **where)
    inspiring = fact.sequel is Sequel.INSPIRATION
    earned = check_for(act, roller, fact.stat, fact.outcome, inspiring=inspiring)
    return log_earning(act, roller, fact.model_copy(update={"earned": earned}), **where)


def log_earning(act: Act, roller: Roller, fact: Judged, **where: Any) -> Entry:
    entry = act.log(fact, about=roller.character.pk, **where)
    if fact.earned:
        give_check(act, entry, roller.character, roller.sheet, fact.earned.stat, fact.earned.mark)
    return entry


def check_for(
    act: Act, roller: Roller, stat: str, outcome: Outcome, *, inspiring: bool = False
) -> Earned | None:
    checks = act.campaign.rules.checks
    if not roller.character.is_knight or stat not in roller.sheet:
        return None
    if not (earned := checks.earned(roller.sheet, stat, outcome, inspiring=inspiring)):
        return None
    name, mark = earned
    return Earned(stat=name, mark=mark, words=checks.describe(mark))


def opposed(act: Act, roller: Roller, stat: str) -> dict[str, Any]:
    """The details that make a trait's failure lead to its opposite, where the rules have that."""
    opposite = roller.sheet.opposite(stat) if act.campaign.rules.preset.opposed_traits else ""
    return {"sequel": Sequel.OPPOSITE, "target": opposite} if opposite else {}
