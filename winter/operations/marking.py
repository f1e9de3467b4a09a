"""What the GM sets down before the dice: checks kept on paper, and which NPCs winter."""

from collections.abc import Mapping

from campaign.access import require_gm
from campaign.journal import Act, operation
from characters.facts import CheckChanged
from characters.models import Character
from characters.operations.checks import give_check
from characters.queries import in_hand, sheet_of
from rulebook.checks import Mark
from rulebook.refusal import Refusal
from winter.facts import WinterDecided
from winter.models import MarkedHousehold
from winter.operations.turning import must_be, phase


@operation
def enter_checks(act: Act, year: int, checks: Mapping[Character, Mapping[str, Mark]]) -> None:
    """They count toward the year that is ending, even once its winter is open."""
    require_gm(act.seat, "Only a GM gives checks.")
    must_be(act, year, winter_open=None)
    signs = act.campaign.rules.checks.signs
    for knight, marks in checks.items():
        if not marks:
            continue
        knight = in_hand(act.seat, knight.pk)
        sheet, given = sheet_of(knight), (f"{name} {signs[mark]}" for name, mark in marks.items())
        fact = CheckChanged(text=f"{knight}, from paper: {', '.join(given)}")
        entry = act.log(fact, about=knight.pk, year=year)
        for name, mark in marks.items():
            give_check(act, entry, knight, sheet, name, mark)


@operation
def mark_household(act: Act, npc: Character, marked: bool = True) -> None:
    require_gm(act.seat, "Only a GM marks a household.")
    npc = in_hand(act.seat, npc.pk)
    if npc.is_knight or npc.is_kin:
        raise Refusal(f"{npc} is of a knight's household already.")
    rows = list(MarkedHousehold.objects.filter(character=npc, present=True))
    if bool(rows) == marked:
        return
    text = f"{npc}’s household {'now' if marked else 'no longer'} plays each {phase(act).lower()}."
    entry = act.log(WinterDecided(text=text), about=npc.pk, year=act.campaign.year, secret=True)
    if marked:
        act.add(entry, MarkedHousehold(character=npc))
    act.change_all(entry, rows, present=False)
