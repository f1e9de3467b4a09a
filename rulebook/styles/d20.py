"""The d20 in its two styles, which give each outcome and result the same number of faces."""

from abc import abstractmethod
from typing import ClassVar

from rulebook.dice import D20
from rulebook.outcomes import Outcome, Result
from rulebook.styles.base import Style

CRITICAL = Result(Outcome.CRITICAL, 20)
FAILURE = Result(Outcome.FAILURE, 0)
FUMBLE = Result(Outcome.FUMBLE, 0)


class D20Style(Style):
    dice = D20
    partial_successes = True
    best_face: ClassVar[int]
    worst_face: ClassVar[int]

    def glory(self, result: Result) -> int:
        return result.rank

    def flail_hits_wielder(self, result: Result) -> bool:
        return result.rank == 1

    def bought(self, level: int, was: Outcome, now: Outcome) -> Result:
        if now is Outcome.SUCCESS:
            return Result(now, min(max(level // 2, 1), 19))
        return CRITICAL if now is Outcome.CRITICAL else Result(now, 0)

    def rank_in_words(self, result: Result) -> str:
        return f"result {result.rank}" if result.rank else ""

    def _read(self, level: int, total: int) -> tuple[Result, str]:
        if level <= 0:
            return self._read_hopeless(level, total)
        if level >= 20 and total == 1 and self.masters_fumble:
            return FUMBLE, "a 1 fumbles, even for a master"
        return self._read_face(level, total)

    def _read_hopeless(self, level: int, face: int) -> tuple[Result, str]:
        if self.always_hope and face == self.best_face:
            return CRITICAL, f"a {face}, and there is always hope"
        fumbling_faces = 1 - level if self.deep_fumbles else 1
        if abs(face - self.worst_face) < fumbling_faces:
            return FUMBLE, f"{face} fumbles at so low a level"
        return FAILURE, "nothing succeeds at a level of 0 or less"

    @abstractmethod
    def _read_face(self, level: int, face: int) -> tuple[Result, str]: ...


class Classic(D20Style):
    name = "classic"
    title = "Classic d20"
    best_face = 1
    worst_face = 20

    def _read_face(self, level: int, face: int) -> tuple[Result, str]:
        if level >= 20:
            total = face + level - 20
            working = f"{face} + {level - 20} = {total}" if level > 20 else str(face)
            if total >= 20:
                return CRITICAL, f"{working}, which reaches 20"
            return Result(Outcome.SUCCESS, total), f"{working}, under 20"
        if face == 20:
            return FUMBLE, "a 20 fumbles"
        if face == level:
            return CRITICAL, f"exactly {level}"
        if face < level:
            return Result(Outcome.SUCCESS, face), f"{face}, under {level}"
        return FAILURE, f"{face}, over {level}"


class RollHigh(D20Style):
    name = "roll-high"
    title = "Roll-high d20"
    best_face = 20
    worst_face = 1

    def _read_face(self, level: int, face: int) -> tuple[Result, str]:
        total = face + level
        working = f"{face} + {level} = {total}"
        if face == 20:
            return CRITICAL, "a natural 20"
        if total >= 40:
            return CRITICAL, f"{working}, which reaches 40"
        if total > 20:
            return Result(Outcome.SUCCESS, total - 20), f"{working}, over 20"
        if face == 1:
            return FUMBLE, "a natural 1"
        return FAILURE, f"{working}, not over 20"
