"""Names that sound of the period, and places to come from."""

from collections.abc import Sequence

from rulebook.dice import Randomness

GENDERS = ("man", "woman")
"""Those with their own list of names. Any other draws on both."""

_MEN = """
    Aedan Arthen Beli Bleddyn Brochan Cadell Cadfan Cadoc Caradan Cathen Clydno Conan Corvin
    Cynan Cynfel Dunod Edern Einion Elidir Elwyd Emrys Garmon Gwion Gwythyr Hywel Idnerth Idris
    Iestyn Ithel Justin Lucan Madoc Maelon Marcian Meurig Morcant Nynio Padarn Pasgen Rhodri
    Rhun Selyf Severin Sulien Talhearn Tegid Tudwal Urban Vitalis
"""
_WOMEN = """
    Adwen Angharad Annest Arianwen Aurelia Branwen Briallen Ceinwen Ceridwen Cristin Dwynwen
    Efa Eigra Eirlys Elen Eluned Enfail Eurwen Flavia Generys Gwawr Gwenda Gwenfrewi Gwladus
    Heledd Hunydd Indeg Iwerydd Keyna Lleucu Lucilla Mabyn Madrun Marchell Meleri Morfudd
    Morwenna Nest Nonna Olwen Perweur Rhianwen Sabina Senara Tanwen Tegau Tudful Valeria
"""
_TITLES = {
    **dict.fromkeys(("sir", "lord", "baron", "count", "earl", "duke", "prince", "king"), "man"),
    **dict.fromkeys(("dame", "lady", "baroness", "countess", "duchess"), "woman"),
    **dict.fromkeys(("princess", "queen"), "woman"),
}
HOMELANDS = (
    *("Salisbury", "Silchester", "Dorset", "Somerset", "Gloucester", "Hampshire"),
    *("Cornwall", "Devon", "Lindsey", "Powys", "Gwynedd", "Rheged"),
)


def names_for(gender: str) -> list[str]:
    return {"man": _MEN, "woman": _WOMEN}.get(gender, _MEN + _WOMEN).split()


def random_name(randomness: Randomness, gender: str = "") -> str:
    """A given name with no title, so that it suits a child or a spouse too."""
    return _one_of(randomness, names_for(gender))


def styled(name: str, gender: str) -> str:
    """A knight's name with its title."""
    return f"{'Dame' if gender == 'woman' else 'Sir'} {name}"


def gender_by_title(name: str) -> str:
    """What a title such as Sir or Lady suggests, or "" for a name without one."""
    return _TITLES.get(name.partition(" ")[0].casefold(), "")


def random_homeland(randomness: Randomness) -> str:
    return _one_of(randomness, HOMELANDS)


def _one_of(randomness: Randomness, names: Sequence[str]) -> str:
    return names[randomness.randint(0, len(names) - 1)]
