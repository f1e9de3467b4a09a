"""Gives each of the demo's knights parents, a spouse, children and land."""

from random import Random

from campaign.journal import Actor
from campaign.models import Audience
from characters.models import Character, Manor, Marriage
from characters.operations import awards, holdings, kin, papers
from characters.operations.kin import Stranger, Tie
from rulebook.creation.names import GENDERS, random_name, styled
from rulebook.money import MANOR_YIELD, PENCE_PER_POUND
from seneschal.demo.tales import Hero

SHARED_NOTES = "Owes the earl **forty days** a year.\n\n- Never rides on a Friday\n- Keeps bees"
GMS_NOTES = "The bees are a gift from *someone* under the hill."


def found(gm: Actor, knight: Character, hero: Hero, chance: Random) -> None:
    born, year = knight.birth_year, gm.seat.campaign.year
    sire = Stranger(styled(random_name(chance, "man"), "man"), born - 28, "man", died=born + 17)
    kin.add_relative(gm, knight, Tie.PARENT, sire)
    father = _newest(gm)
    kin.marry(gm, father, _someone(chance, born - 24, "woman", died=born + 2), born - 3)
    kin.add_relative(gm, knight, Tie.PARENT, _newest(gm))
    kin.add_relative(gm, knight, Tie.SIBLING, _someone(chance, born + 2))
    kin.marry(gm, father, _someone(chance, born - 15, "woman"), born + 4)
    kin.add_relative(gm, father, Tie.CHILD, _someone(chance, born + 6), _newest(gm))

    spouse = _someone(chance, born + 1, "woman" if hero.gender == "man" else "man")
    kin.marry(gm, knight, spouse, year - 1)
    grow(gm, knight, chance)
    kin.add_relative(gm, knight, Tie.SQUIRE, _someone(chance, year - 14))
    if hero.manor:
        _enfeoff(gm, knight, hero.manor)


def grow(gm: Actor, knight: Character, chance: Random) -> None:
    spouse = Marriage.of(knight)[0].spouse_of(knight)
    kin.add_relative(gm, knight, Tie.CHILD, _someone(chance, gm.seat.campaign.year), spouse)


def _enfeoff(gm: Actor, knight: Character, name: str) -> None:
    holdings.acquire(gm, knight, Manor, {"name": name, "income": MANOR_YIELD})
    manor = Manor.objects.get(character=knight)
    awards.enter_payment(gm, knight, 9 * PENCE_PER_POUND, "The ransom of a Saxon thegn")
    holdings.improve(gm, manor, "an apiary", PENCE_PER_POUND, 2 * PENCE_PER_POUND)
    papers.write_notes(gm, knight, Audience.TABLE, {"text": ("", SHARED_NOTES)})
    papers.write_notes(gm, knight, Audience.GMS, {"text": ("", GMS_NOTES)})


def _someone(chance: Random, born: int, gender: str = "", died: int | None = None) -> Stranger:
    gender = gender or chance.choice(GENDERS)
    return Stranger(random_name(chance, gender), born, gender, died)


def _newest(gm: Actor) -> Character:
    return gm.seat.campaign.characters.latest("pk")
