"""First Aid, and weeks of rest."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Annotated

from rulebook.dice import D6, Dice
from rulebook.house_rules import Figure
from rulebook.outcomes import Outcome
from rulebook.words import count

FIRST_AID = "First Aid"
CHIRURGERY = "Chirurgery"

Throw = Callable[[Dice], int]


@dataclass(frozen=True, kw_only=True)
class Dose:
    """An amount of healing: some dice, some weeks' worth of the healing rate, or both."""

    dice: Annotated[Dice | None, Figure("Dice", most=100)] = None
    rates: Annotated[int, Figure("Times the healing rate", most=10)] = 0

    def measure(self, rate: int, throw: Throw) -> tuple[int, str]:
        rolled = throw(self.dice) if self.dice else 0
        parts = [f"{self.dice} shows {rolled}"] if self.dice else []
        if self.rates:
            parts.append(f"{f'{self.rates} × ' if self.rates > 1 else ''}healing rate {rate}")
        return rolled + self.rates * rate, " and ".join(parts) or "the rules give nothing"


@dataclass(frozen=True)
class Hurt:
    points: int
    needs_chirurgery: bool = False


@dataclass(frozen=True)
class Recovery:
    wounds: tuple[Hurt, ...]
    """The same wounds in the same order, with 0 points for any that has healed."""
    account: tuple[str, ...]


@dataclass(frozen=True, kw_only=True)
class Healing:
    success: Annotated[Dose, Figure("First Aid heals, on a success")]
    critical: Annotated[Dose, Figure("First Aid heals, on a critical")]
    fumble: Annotated[Dose, Figure("First Aid costs, on a fumble")] = Dose(dice=Dice(1, 3))
    deterioration: Annotated[Dice, Figure("A week without chirurgery costs", most=100)] = D6
    rate: Annotated[
        int | None, Figure("A week’s rest heals", most=100, hint="Blank for the sheet’s own rate.")
    ] = None

    def dose(self, outcome: Outcome) -> Dose | None:
        doses = {Outcome.CRITICAL: self.critical, Outcome.SUCCESS: self.success}
        return (doses | {Outcome.FUMBLE: self.fumble}).get(outcome)

    def first_aid(self, outcome: Outcome, wound: int, rate: int, throw: Throw) -> tuple[int, str]:
        """What the wound comes to, and how."""
        if not (dose := self.dose(outcome)):
            return wound, f"First Aid does nothing, and the wound stays at {wound}"
        amount, working = dose.measure(rate, throw)
        if outcome.succeeds:
            healed = min(amount, wound)
            sum_ = f"{wound} − {healed} = {wound - healed}"
            return wound - healed, f"First Aid heals {healed} ({working}): {sum_}"
        sum_ = f"{wound} + {amount} = {wound + amount}"
        return wound + amount, f"First Aid does harm ({working}): {sum_}"

    def rest(
        self,
        wounds: Sequence[Hurt],
        weeks: int,
        rate: int,
        *,
        tended: Callable[[], bool],
        throw: Throw,
        dying: Callable[[int], bool],
    ) -> Recovery:
        """`tended` rolls a week's chirurgery. `dying` is asked of the sum of the wounds."""
        points, account = [wound.points for wound in wounds], []
        grave = [place for place, wound in enumerate(wounds) if wound.needs_chirurgery]
        week = 1
        while grave and week <= weeks:
            if tended():
                account.append(f"Week {week}: chirurgery succeeds.")
                grave = []
                break
            lost = throw(self.deterioration)
            points[grave[0]] += lost
            account.append(f"Week {week}: without chirurgery, {self.deterioration} costs {lost}.")
            if dying(sum(points)):
                account.append("Dying: the rest stops here, and only the GM can confirm a death.")
                break
            week += 1
        if not grave:
            restful = weeks - week + 1
            left = healed = min(restful * rate, sum(points))
            account.append(f"{count(restful, 'week')} at {rate} a week: {healed} healed.")
            for place, wound in enumerate(points):
                points[place], left = max(wound - left, 0), max(left - wound, 0)
        after = (Hurt(each, place in grave) for place, each in enumerate(points))
        return Recovery(tuple(after), tuple(account))
