"""What is decided about winter where the sources are silent, each with when it applies."""

from collections.abc import Callable, Mapping

from rulebook.rules import Rules
from rulebook.winter.figures import Step, Winter

Test = Callable[[Rules], bool]


def _in(*steps: Step, where: Callable[[Winter], object] = bool) -> Test:
    """While all of these steps are played."""

    def applies(rules: Rules) -> bool:
        winter = rules.preset.winter
        return set(steps) <= set(winter.steps) and bool(where(winter))

    return applies


WINTER_RULINGS: Mapping[str, Test] = {
    "Every living knight who hasn't retired takes part, spare knights included.": _in(),
    "Aging and squires go by the age reached this winter, and all else by the age in the year that "
    "is ending.": _in(),
    "A stat rolled on a d20 is read in the classic style, whichever the player uses.": _in(
        where=lambda winter: winter.aging.decline
    ),
    "Everyone is rolled for once. Of two married knights, the mother rolls for a birth, and the "
    "one who was made first for the older children.": _in(),
    "Once a choice has led to a die, only the GM can change it.": _in(),
    "Secret kin are left out of any winter that players can read.": _in(),
    "Checks and Glory Levels whose step is skipped wait for a winter that settles them.": _in(),
    "A Glory Level is counted from the last one rewarded, at the size in force that winter.": _in(
        Step.ADVANCEMENT
    ),
    "Without the upkeep step, a knight lives as Ordinary.": _in(
        where=lambda winter: Step.UPKEEP not in winter.steps
    ),
    "All wounds heal, unless the GM says otherwise.": _in(Step.HEALING),
    "The dead take no further step, though their children still roll to survive. If the GM spares "
    "a knight, a spent attribute goes back to the least that can be lived with.": _in(Step.AGING),
    "A lord keeps a knight who has no land, and the knight can add to that.": _in(
        Step.UPKEEP, where=lambda winter: not winter.upkeep.by_status
    ),
    "A knight lives as Ordinary unless they choose otherwise, or as well as they can pay for. "
    "Nobody goes into debt.": _in(Step.UPKEEP, where=lambda winter: not winter.upkeep.by_status),
    "Status sets the grade of upkeep, and pays for it.": _in(
        Step.UPKEEP, where=lambda winter: winter.upkeep.by_status
    ),
    "Want never takes an attribute low enough to kill.": _in(Step.UPKEEP),
    "A lost horse isn't replaced.": _in(Step.STABLE),
    "A spouse from the table is no older than the knight, and can have a child in the same "
    "winter.": _in(Step.MARRIAGE),
    "The mother is the woman of the couple, or a spouse who is no knight where it could be "
    "either. Two men don't roll.": _in(Step.CHILDBIRTH),
    "Where someone's gender is unsaid, a title such as Sir, Dame or Lady stands for it.": _in(
        Step.CHILDBIRTH
    ),
    "A newborn belongs to the year that is ending, and rolls for survival at once.": _in(
        Step.CHILDBIRTH, Step.SURVIVAL
    ),
    "A child with no parent in play is the ward of whoever has succeeded a parent, and rolls for "
    "survival there. With no successor the child is fostered, and safe.": _in(Step.SURVIVAL),
    "A family event falls by lot on a living parent, sibling, child or ward who is no knight, and "
    "whom it fits. Going missing and scandal change no sheet.": _in(Step.KIN),
    "Points from Glory Levels can be saved, and buy what they did at creation. An advantage takes "
    "all the advantage points held.": _in(Step.ADVANCEMENT, where=lambda winter: winter.aging.wear),
}
