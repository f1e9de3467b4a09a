"""Tinctures, divisions and ordinaries. Paths are on a shield 100 wide and 120 tall."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Tincture:
    plain: str
    """The everyday word, for those who don't blazon."""
    paint: str
    metal: bool = False


TINCTURES = {
    "or": Tincture("gold", "#e6b93c", metal=True),
    "argent": Tincture("silver", "#f7f4ec", metal=True),
    "gules": Tincture("red", "#b3262a"),
    "azure": Tincture("blue", "#24519e"),
    "vert": Tincture("green", "#26733f"),
    "sable": Tincture("black", "#26221f"),
    "purpure": Tincture("purple", "#74347f"),
}

# The part that takes the second tincture. The first goes to the chief, or else to the dexter
# side, which is the viewer's left.
DIVISIONS = {
    "per pale": "M50 0h50v120H50z",
    "per fess": "M0 54h100v66H0z",
    "per bend": "M0 0l100 110v10H0z",
    "per bend sinister": "M100 0 0 110v10h100z",
    "per chevron": "M0 92l50-52 50 52v28H0z",
    "per saltire": "M0 0l100 108V0L0 108z",
    "quarterly": "M50 0h50v54H0v66h50z",
    "barry": "M0 20h100v19H0zm0 38h100v19H0zm0 38h100v24H0z",
    "paly": "M18 0h16v120H18zm32 0h16v120H50zm32 0h18v120H82z",
}
STRIPED = ("barry", "paly")

ORDINARIES = {
    "chief": "M0 0h100v36H0z",
    "fess": "M0 38h100v32H0z",
    "pale": "M34 0h32v120H34z",
    "bend": "M0 0h18l82 90v30h-9L0 20z",
    "chevron": "M0 80l50-52 50 52v28L50 56 0 108z",
    "cross": "M39 0h22v41h39v22H61v57H39V63H0V41h39z",
    "saltire": "M0 0h14l36 39L86 0h14v15L64 54l36 39v30L50 69 0 123V93l36-39L0 15z",
    "pile": "M18 0h64L50 104z",
    "bordure": "M0 0v120h100V0zm14 14h72v40c0 24-16 41-36 51-20-10-36-27-36-51z",
}
