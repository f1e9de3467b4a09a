"""Arms for someone who hasn't chosen any, and which a herald would accept."""

from collections.abc import Sequence

from rulebook.heraldry.arms import COUNTERCHANGED, Arms
from rulebook.heraldry.charges import FIGURES
from rulebook.heraldry.field import DIVISIONS, ORDINARIES, STRIPED
from rulebook.seeded import lot

_METALS = ("or", "argent")
# Repeated to make red and blue common and purple rare, as they were.
_COLOURS = (*("gules", "azure") * 3, *("sable", "vert") * 2, "purpure")


def default_arms(seed: int) -> Arms:
    """Always the same for one number, such as a character's id."""

    def one_of(subject: str, names: Sequence[str]) -> str:
        return names[lot(seed, subject, len(names))]

    metal, colour = one_of("metal", _METALS), one_of("colour", _COLOURS)
    field, other = (metal, colour) if lot(seed, "field", 2) else (colour, metal)
    charge = one_of("charge", [*ORDINARIES, *FIGURES, *FIGURES])
    number = 3 if charge in FIGURES and not lot(seed, "number", 3) else 1
    match lot(seed, "design", 10):
        case 0:
            return Arms(field, one_of("division", list(DIVISIONS)), other)
        case 1:
            # Other divisions cut a counterchanged charge into scraps at a small size.
            return Arms(field, "per pale", other, charge, COUNTERCHANGED, number)
        case 2 | 3:
            division = one_of("division", [each for each in DIVISIONS if each not in STRIPED])
            second = one_of("second", [each for each in _COLOURS if each != colour])
            return Arms(colour, division, second, charge, metal, number)
        case _:
            return Arms(field, charge=charge, tincture=other, number=number)
