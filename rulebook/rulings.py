"""What Seneschal decides where its sources say nothing or disagree, and for which rules."""

from collections.abc import Callable, Mapping

from rulebook.dice import D20
from rulebook.fights.rulings import FIGHT_RULINGS
from rulebook.gear import KNIGHTS_KIT
from rulebook.rules import Rules
from rulebook.winter.rulings import WINTER_RULINGS

Test = Callable[[Rules], bool]


def _always(rules: Rules) -> bool:
    return True


def _d20(rules: Rules) -> bool:
    return rules.style().dice == D20


def _three_d6(rules: Rules) -> bool:
    return not _d20(rules)


def _chips(rules: Rules) -> bool:
    return rules.options.chips


def _usual_kit(rules: Rules) -> bool:
    return rules.preset.kit == KNIGHTS_KIT


def _only(key: str) -> Test:
    return lambda rules: rules.preset.key == key


_RULINGS: Mapping[str, Mapping[str, Test]] = {
    "Dice": {
        "From level 20 up, a knight can't fumble.": (
            lambda rules: _d20(rules) and not rules.options.masters_fumble
        ),
        "Nothing succeeds at level 0 or below, so that both dice styles have the same odds.": (
            lambda rules: _d20(rules) and not rules.options.always_hope
        ),
        "A 3 or a 4 is a critical, even when it is 10 above the level.": _three_d6,
        "The margin follows the outcome: never below 0 for a success, nor above −1 for a "
        "failure.": _three_d6,
    },
    "At the table": {
        "A trait or passion invoked without dice goes in the log. The GM decides on any "
        "check.": _always,
        "The dice alone never kill a player's knight. The GM confirms the death.": _always,
        "When an influence roll comes before a reaction, only the influence roll earns a "
        "check.": _always,
    },
    "Checks": {
        "Marks wait for winter to be settled.": (
            lambda rules: rules.checks.worth_glory and not rules.settles_each_adventure
        ),
        "If both sides of a trait pair are ticked, each rolls against the score that it had "
        "before either changed.": lambda rules: not rules.checks.worth_glory,
    },
    "Chips": {
        "A bought outcome replaces the rolled one, and the dice aren't read again.": _chips,
        "A bought success has a result of half the level, rounded down, from 1 to 19.": (
            lambda rules: _chips(rules) and _d20(rules)
        ),
        "An inspiration roll waits for the player to accept it, so that chips can come first.": (
            lambda rules: _chips(rules) and rules.preset.inspiration is not None
        ),
        "A roll takes one spend, until its consequences are applied, its adventure closes or "
        "winter opens. Undoing the spend returns the chips.": _chips,
        "Chips work only on a knight's own rolls. They don't work on practice, passive, damage or "
        "unrevealed rolls, nor on any in winter but the solo.": _chips,
    },
    "Knights": {
        "Where the book sets no limit on a new knight's raises, the house rules' caps do.": _d20,
        "Points or picks that no stat has room for may be left unspent.": _always,
        "A new knight's dice are rolled once, however often a choice is changed.": _always,
        "An heir's share of Glory is rounded to the nearest point.": _always,
        "An heir's share takes the place of the roll for Glory before knighting.": _only("fifth"),
        "A new knight's skill points include those of Glory Level 1.": _only("gurps"),
        "Hit points from a faith count toward Unconscious.": _d20,
        "A faith shapes a new knight's traits. Neither faith nor chivalry brings a bonus.": (
            _only("gurps")
        ),
    },
    "Gear": {
        "A new knight has a sword, lance, dagger, mail, shield, charger and rouncy.": _usual_kit,
        "However weak its wielder, a dagger rolls at least one die.": _always,
        "A dagger is used with Brawling.": lambda rules: (
            rules.preset.gear.weapons["Dagger"].skill == "Brawling"
        ),
        "Armour stops less than it does on a d20, to match the smaller damage.": _only("gurps"),
    },
    "Fights": FIGHT_RULINGS,
    "Winter": WINTER_RULINGS,
}


def rulings_in_force(rules: Rules) -> dict[str, list[str]]:
    """By topic, those that apply to this preset with these options."""
    by_topic = {
        topic: [ruling for ruling, applies in rulings.items() if applies(rules)]
        for topic, rulings in _RULINGS.items()
    }
    return {topic: rulings for topic, rulings in by_topic.items() if rulings}
