"""Arithmetic that the presets' derived values share."""

from rulebook.sheet import Sheet


def divide(number: int, by: int) -> int:
    """Divide as Pendragon does, with halves rounding up. Python's `round` takes them to even."""
    return (2 * number + by) // (2 * by)


def d20_values(sheet: Sheet, *, healing_rate: int, move: int) -> dict[str, int | str]:
    size, constitution = sheet.score("SIZ"), sheet.score("CON")
    return {
        "Hit points": size + constitution,
        "Damage": f"{divide(size + sheet.score('STR'), 6)}d6",
        "Healing rate": healing_rate,
        "Move": move,
        "Unconscious": divide(size + constitution, 4),
        "Knockdown": size,
        "Major wound": constitution,
    }
