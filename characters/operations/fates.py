"""Death, retirement and heirs."""

from dataclasses import replace

from campaign import limits
from campaign.access import Shown, require_gm
from campaign.journal import Act, operation
from campaign.models import Entry
from characters.facts import Fated, Succeeded
from characters.family import heirs_of, squires_of, verify_family
from characters.holdings import holdings_of
from characters.models import Character, Horse, Item, KnightDraft, Manor
from characters.operations.arrivals import ride_along
from characters.operations.awards import add_to, pay
from characters.operations.checks import erase_checks
from characters.operations.people import add_unearned_glory
from characters.operations.stats import lay_out_sheet
from characters.queries import earned_by, entries_that_wounded, in_hand, sheet_of, unsettled_checks
from characters.standing import Standing
from rulebook.checks import Marks
from rulebook.creation.chance import new_draft
from rulebook.creation.common import VASSAL
from rulebook.creation.drafts import presume
from rulebook.creation.names import GENDERS, gender_by_title, styled
from rulebook.dice import randomness_from
from rulebook.refusal import Refusal
from rulebook.words import figure


@operation
def record_death(
    act: Act, character: Character, year: int, cause: str = "", *, heroic: bool = False
) -> None:
    character = in_hand(act.seat, character.pk)
    if character.is_knight or heroic:
        require_gm(act.seat, "Only a GM confirms the death of a player's knight, or of a hero.")
    if character.died is not None:
        raise Refusal(f"{character} died in {character.died}.")
    text = f"{character} dies {'a hero ' if heroic else ''}in {year}. {cause}".strip()
    dying = Standing(act.campaign.rules, character, sheet_of(character)).is_dying
    fate = Fated(text=text, relies_on=entries_that_wounded([character]) if dying else ())
    entry = act.log(fate, about=character.pk, secret=character.is_private)
    _cash_last_marks(act, entry, character)
    if heroic:
        glory = act.campaign.rules.preset.glory.heroic_death
        add_to(act, entry, character, "glory", glory, "A heroic death")
    act.change(entry, character, died=year)
    verify_family(act.seat, character)


@operation
def retire(act: Act, knight: Character) -> None:
    knight = in_hand(act.seat, knight.pk)
    if not knight.is_knight or knight.retired or knight.died is not None:
        raise Refusal(f"{knight} isn't a knight in play.")
    _retire(act, knight)


@operation
def succeed(act: Act, knight: Character, heir: Character) -> None:
    """The heir takes the knight's place and goods. A knight who is still in play retires."""
    knight, heir = in_hand(act.seat, knight.pk), in_hand(act.seat, heir.pk)
    if knight.heir_id:
        raise Refusal(f"{knight} has already been succeeded.")
    if not knight.is_knight or heir not in heirs_of(act.seat, knight):
        raise Refusal(f"{heir} isn't a living relative, and of age, who can succeed {knight}.")
    if knight.died is None and heir.is_knight:
        # A player writes a new knight's Glory, and could otherwise make one only to inherit it.
        require_gm(act.seat, f"{heir} is a knight already, so the GM must name this heir.")
    if knight.died is None and not knight.retired:
        _retire(act, knight)

    glory = act.campaign.rules.preset.glory.inherited(knight.glory)
    text = f"{heir} succeeds {knight}, and inherits {figure(glory)} Glory."
    entry = act.log(Succeeded(text=text, knight=knight.pk), about=heir.pk)
    act.change(entry, knight, heir_id=heir.pk)
    add_unearned_glory(act, entry, heir, glory, f"Inherited from {knight}")
    _hand_down(act, entry, knight, heir)
    if not heir.is_knight:
        _take_up_arms(act, entry, heir)
    act.change(entry, heir, seat_id=knight.seat_id, spare=False, arms=knight.coat.to_json())
    ride_along(act, heir)


def _retire(act: Act, knight: Character) -> None:
    entry = act.log(Fated(text=f"{knight} retires."), about=knight.pk)
    _cash_last_marks(act, entry, knight)
    act.change(entry, knight, retired=True)


def _cash_last_marks(act: Act, entry: Entry, knight: Character) -> None:
    """No winter is coming for this knight, and the heir's share should count the last year too."""
    if act.campaign.rules.checks.worth_glory:
        sheet, checks = sheet_of(knight), unsettled_checks(knight)
        marks, _ = earned_by(sheet, checks)
        glory = sum(Marks.worth(mark, sheet.score(name)) for name, mark in marks.items())
        add_to(act, entry, knight, "glory", glory, "The last year's marks")
        erase_checks(act, entry, checks)


def _hand_down(act: Act, entry: Entry, knight: Character, heir: Character) -> None:
    # The weapons and armour stay on the old sheet, and knighting brings the heir a kit.
    keepsakes = [item for item in holdings_of(Item, knight) if item.kind == Item.Kind.BELONGING]
    for rows in (holdings_of(Manor, knight), holdings_of(Horse, knight), keepsakes):
        act.change_all(entry, rows, character_id=heir.pk)
    pay(act, entry, heir, knight.money, f"Inherited from {knight}")
    pay(act, entry, knight, -knight.money, f"Left to {heir}")
    squires = [each for each in squires_of(knight.pk) if each != heir]
    act.change_all(entry, squires, squire_of_id=heir.pk)


def _take_up_arms(act: Act, entry: Entry, heir: Character) -> None:
    act.change(
        entry,
        heir,
        is_knight=True,
        shown=Shown.EVERYTHING.value,
        squire_of_id=None,
        first_year=act.campaign.year_in_play,
    )
    if not sheet_of(heir).stats:
        lay_out_sheet(act, entry, heir, act.campaign.rules.preset.starting_sheet(act.actor.dice))
    # The share has been paid, so the draft has nothing left to inherit.
    choices = new_draft(randomness_from(act.actor.dice), parent_glory=0)
    titled = heir.gender not in GENDERS or gender_by_title(heir.name)
    name = heir.name if titled else styled(heir.name, heir.gender)[: limits.NAME]
    choices = replace(choices, name=name, gender=heir.gender, homeland=heir.homeland)
    rank = VASSAL if holdings_of(Manor, heir) else ""
    origins = {"culture": heir.culture, "faith": heir.faith, "class": rank}
    choices = presume(act.campaign.rules, choices, origins)
    act.add(entry, KnightDraft(campaign=act.campaign, heir=heir, data=choices.to_json()))
