"""One knight's tap redraws everyone's board, where the other knights' winters are as they were."""

import pickle
from functools import lru_cache

from rulebook.rules import Rules
from rulebook.winter.account import Record
from rulebook.winter.course import Course, pass_winter
from rulebook.winter.household import Household

Side = tuple[Household, Record]


def course_of(rules: Rules, own: Side, partner: Side | None) -> Course:
    """`pass_winter`, worked out once for the same inputs. One that may roll dice is never kept."""
    if own[1].throw:
        return pass_winter(rules, *own, partner)
    return _worked_out(rules, _Inputs(own, partner))


class _Inputs:
    """Households and records hold dicts, which can't be keys, so their pickles are compared."""

    def __init__(self, own: Side, partner: Side | None) -> None:
        self.own, self.partner = own, partner
        sides = [own, partner] if partner else [own]
        self._key = (
            tuple(house.sheet.stats for house, _ in sides),
            pickle.dumps([(vars(house) | {"sheet": None}, record) for house, record in sides]),
        )

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Inputs) and self._key == other._key

    def __hash__(self) -> int:
        return hash(self._key)


@lru_cache(maxsize=64)
def _worked_out(rules: Rules, inputs: _Inputs) -> Course:
    return pass_winter(rules, *inputs.own, inputs.partner)
