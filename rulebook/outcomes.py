from dataclasses import dataclass
from enum import StrEnum


class Outcome(StrEnum):
    CRITICAL = "critical"
    SUCCESS = "success"
    FAILURE = "failure"
    FUMBLE = "fumble"

    @property
    def succeeds(self) -> bool:
        """A critical is a success too, so ask this and never compare with SUCCESS."""
        return self in (Outcome.CRITICAL, Outcome.SUCCESS)

    @property
    def memorable(self) -> bool:
        return self in (Outcome.CRITICAL, Outcome.FUMBLE)


@dataclass(frozen=True, slots=True)
class Result:
    outcome: Outcome
    rank: int
    """On the d20, the result from 1 to 20, or 0 without a success. On 3d6, the signed margin."""
