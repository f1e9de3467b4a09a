"""What is decided about fights where the sources are silent, each with when it applies."""

from collections.abc import Callable, Mapping

from rulebook.rules import Rules


def _always(rules: Rules) -> bool:
    return True


def _contested(rules: Rules) -> bool:
    return rules.preset.fighting.d20 is not None


def _in_turns(rules: Rules) -> bool:
    return rules.preset.fighting.three_d6 is not None


FIGHT_RULINGS: Mapping[str, Callable[[Rules], bool]] = {
    "No fight kills a player's knight. The GM is told who is dying, and confirms a death.": _always,
    "Inspiration and defending count before a skill is split, and the rest after.": _contested,
    "Whoever is knocked down fights the next round at a disadvantage, and is then up.": _contested,
    "A dropped sword is picked up in the next round, at a penalty.": _contested,
    "A broken weapon is gone for the fight, and stays on the sheet.": _contested,
    "Armour doesn't help against a fall from a horse.": _contested,
    "A flail hits its wielder whoever wins the round, unless the wielder is defending.": _contested,
    "Block and Dodge earn no check, and a Block takes a shield.": _in_turns,
    "A foe strikes back at each knight who faces them.": _in_turns,
    "Two knights roll for order in each round. A tie goes to the one who began it.": _in_turns,
    "A week's rest heals the oldest wound first.": _always,
    "One successful Chirurgery roll ends the need for chirurgery.": _always,
}
