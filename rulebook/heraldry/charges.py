"""The charges, each drawn around (0, 0) within about 50 either way. Beasts face the left."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Charge:
    one: str
    several: str
    body: str
    limbs: str = ""
    """Thick strokes in the body's tincture."""
    marks: str = ""
    """Fine strokes that stand out from it."""
    mirrored: bool = False
    """Only the right half is given."""
    head: str = ""
    """A part that isn't mirrored with the rest."""


FIGURES = {
    "lion": Charge(
        "a lion rampant",
        "lions rampant",
        "M-9-52l-6 5-9 2-2 3-7 2 1 6 11 1-1 4-9 1 3 4 8 1-2 6-11-6-4-9-4 2-5-2 1 5-5 2 5 3-2 5 "
        "7-1 7 9 11 5-12 5-9-4-3 3-5 0 3 4-4 4 6 0 1 5 5-4 9 2 14-4q6 4 9 10-12 1-15 8"
        "l3 12-8 1-5-3-1 4-5 2 4 3-2 5 6-2 19-2 0-9 9-3q2 8 13 12l-3 10-8 0-4 4 4 1-1 4 17-1 6-17"
        "q-8-5-7-12 2-11-5-21L14-4 8-13 16-15 8-23 14-27 5-33 9-39 1-42 2-51-4-48z"
        "M35-27q-10-9 2-26-1 8 5 13t-7 13z",
        limbs="M8 16q30 4 25-18t3-28",
        marks="M-21-40l4-1M-8-40q4 9-3 16M0-31q3 9-4 15",
    ),
    "eagle": Charge(
        "an eagle displayed",
        "eagles displayed",
        "M0-24h6q3 9 10 6t7-14q3-12 24-15l-7 10 10-1-9 10 9 2-10 6 8 6-11 2 6 9-11-2 2 11-9-6-2 10"
        "-6-9-3 6-4-3q1 8-2 13l7 5 0 7-11-5 9 22-8-3-5 9z",
        limbs="M11 17l15 13m9-2-9 2 7 7m-7-7-2 9",
        head="M-6-22l1-11-8 0-5 4q-3-11 7-13 4-7 13-5l8-2-3 6q2 10-1 21z",
        mirrored=True,
    ),
    "stag's head": Charge(
        "a stag's head caboshed",
        "stags' heads caboshed",
        "M0-5q8-1 12 3 10-8 22-5-5 13-19 13 0 12-6 24-1 6 0 11-2 8-9 8z",
        limbs="M7-4q4-12 17-17t12-26M13-14l-5-12M23-21l-4-17M31-26l14-6M36-36l-8-11",
        marks="M6 14l4-3M0 41h3",
        mirrored=True,
    ),
    "martlet": Charge(
        "a martlet",
        "martlets",
        "M-48-22l11-4q5-11 16-8 9 3 11 14Q14-16 46 8L26 5l24 17-22-3 15 16L8 17 3 29-4 19"
        "l-9 10-3-13Q-38 6-36-17z",
        marks="M-28-24h1M-19-9Q-12 8 24 5M-6-6l18 4",
    ),
    "fleur-de-lis": Charge(
        "a fleur-de-lis",
        "fleurs-de-lis",
        "M0-50q15 17 12 31T4 7h4q2-26 21-27 16 1 15 17-1 13-14 14 5-7 1-13-12-7-16 9h4v9h-6"
        "q2 11 14 9-1 12-12 9-7-3-8-14 0 8 3 14L0 50z",
        marks="M0 7h15M0 16h13",
        mirrored=True,
    ),
    "tower": Charge(
        "a tower",
        "towers",
        "M0-46h7v10h8v-10h14v22l-7 7 3 49 7 5v9H10V26Q10 14 0 13z",
        marks="M0-22h24M0-12V2M15 32h8",
        mirrored=True,
    ),
    "sword": Charge(
        "a sword",
        "swords",
        "M0-54l7 13v61h14l4-2v11l-4-2H4v14a7 7 0 0 1-4 13z",
        marks="M0-34v48",
        mirrored=True,
    ),
    "crown": Charge(
        "a crown",
        "crowns",
        "M0-36q9 8 5 15 9-4 10 4-2 8-10 5 1 14 13 14T31-11q-9 0-8-8 5-4 10 0 0-10 12-13"
        " 5 9-1 16 6 1 4 7l-7 3-6 36Q18 34 0 34z",
        marks="M0 18q20 0 35-3",
        mirrored=True,
    ),
    "cup": Charge(
        "a cup",
        "cups",
        "M0-44h33Q34-4 6 4v6q8 5 0 11 0 14 20 18v7H0z",
        marks="M0-34h30",
        mirrored=True,
    ),
    "escallop": Charge(
        "an escallop",
        "escallops",
        "M0-42q6 0 9 4h16l-4 14Q38-12 45 4q3 10-6 13 1 12-11 12-2 12-14 9Q9 46 0 45z",
        marks="M0-22v58M5-22l8 53M9-22l16 45M14-21l21 33",
        mirrored=True,
    ),
    "cinquefoil": Charge(
        "a cinquefoil",
        "cinquefoils",
        "M0-47Q26-31 8-9q15-22 39-4Q40 17 13 6q26 8 16 36Q0 45 0 16z",
        marks="M0-5a7 7 0 0 1 0 14",
        mirrored=True,
    ),
    "cross moline": Charge(
        "a cross moline",
        "crosses moline",
        "M0-37q9-15 24-7Q7-41 7-22V-7h15q19 0 22-17 8 15-7 24 15 9 7 24Q41 7 22 7H7v15q0 19 17 22"
        "Q9 52 0 37z",
        mirrored=True,
    ),
    "crescent": Charge("a crescent", "crescents", "M-17-39a42 42 0 1 0 34 0 30 30 0 1 1-34 0z"),
    "mullet": Charge(
        "a mullet", "mullets", "M0-47l11 34h36L18 8l11 35L0 22l-29 21 11-35-29-21h36z"
    ),
}
