"""Pendragon's round: a contest of weapon skills, whose winner rolls damage."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Annotated

from rulebook.contests import decide
from rulebook.dice import D6, D20, MOST_DICE, Dice
from rulebook.fights.combatants import Combatant, Tactic
from rulebook.fights.healing import CHIRURGERY
from rulebook.fights.reckoning import Harm, Modifiers, Tally, Trial
from rulebook.fights.rounds import Round
from rulebook.house_rules import Figure, Table
from rulebook.outcomes import Outcome, Result
from rulebook.styles import Style
from rulebook.words import a_few, again

_ATTRIBUTES = ("SIZ", "DEX", "STR", "CON", "APP")
STAT_LOSSES = Table.of(D6, *((n, n, lost) for n, lost in enumerate((*_ATTRIBUTES, "nothing"), 1)))
"""For a major wound, and for old age."""


def split(level: int, weights: Sequence[int]) -> list[int]:
    """Shares in proportion that add up to the level. Odd points go to the first."""
    weights = weights if any(weights) else [1] * len(weights)
    shares = [level * weight // sum(weights) for weight in weights]
    for place in [place for place, weight in enumerate(weights) if weight][: level - sum(shares)]:
        shares[place] += 1
    return shares


@dataclass(frozen=True, kw_only=True)
class D20Round(Round):
    tactics = tuple(Tactic)
    splits = True
    has_duels = False
    deftness = "DEX"
    calls_on = ("DEX", "Horsemanship")

    critical_times: Annotated[int, Figure("A critical multiplies the damage dice by", 1, 4)]
    critical_dice: Annotated[int, Figure("More d6 on a critical", most=20)]
    ties_hit: Annotated[
        bool, Figure("On a tie, both hit", hint="Otherwise a sword breaks any other weapon.")
    ]
    major_wound_fells: Annotated[
        bool,
        Figure("A major wound always knocks out", hint="Otherwise the knight rolls."),
    ]
    reeling: Annotated[
        Dice, Figure("Otherwise it knocks out on a roll over the hit points left", most=200)
    ] = D20
    major_wound_festers: Annotated[bool, Figure("A major wound needs chirurgery")] = True
    loss_rolls: Annotated[int, Figure("Stat-loss rolls for a major wound", most=10)] = 1
    loss: Annotated[int, Figure("A stat-loss roll takes", 1, 10)] = 1
    dying_at: Annotated[int, Figure("Dying at this many hit points", -50, 10)] = 0
    height: Annotated[int, Figure("Bonus for mounted against foot", most=20)] = 5
    on_foot: Annotated[int, Figure("Penalty for foot against mounted", most=20)] = 5
    getting_up: Annotated[
        int, Figure("Against one knocked down", most=20, hint="Plus and minus.")
    ] = 5
    rearming: Annotated[int, Figure("Penalty while picking up a sword", most=20)] = 5
    defending: Annotated[int, Figure("Defending", most=40)] = 10
    outright: Annotated[int, Figure("Times Knockdown that fells outright", 1, 10)] = 2
    fall: Annotated[Dice, Figure("A fall from a horse", most=100)] = D6
    losses: Annotated[
        Table[str],
        Figure("A major wound’s stat loss", hint="Any word but an attribute's name costs nothing."),
    ] = STAT_LOSSES

    def is_dying(self, left: int, derived: Mapping[str, int]) -> bool:
        return left <= self.dying_at

    def _out_below(self, derived: Mapping[str, int]) -> int:
        return max(derived.get("Unconscious", 0), self.dying_at + 1)

    def _modifiers(self, who: Combatant, against: int) -> Modifiers:
        place, other = next(each for each in enumerate(who.facing) if each[1].place == against)
        defending = self.defending * (who.tactic is Tactic.DEFEND)
        whole = who.arm.score + who.mood + defending
        share = split(whole, [each.weight for each in who.facing])[place]
        return (
            ("defending", defending),
            ("split", share - whole),
            ("mounted", self.height * (who.mounted > other.mounted)),
            ("on foot", -self.on_foot * (who.mounted < other.mounted)),
            ("getting up" if who.down else "foe down", self.getting_up * (other.down - who.down)),
            ("rearming", -self.rearming * who.rearming),
        )

    def _play(
        self, tally: Tally, style: Style, knight: Combatant, foes: Sequence[Combatant]
    ) -> None:
        # Everyone swings at once, so no blow keeps another from landing.
        swings = [
            (self._attack(tally, knight, foe), self._attack(tally, foe, knight)) for foe in foes
        ]
        for foe, results in zip(foes, swings, strict=True):
            self._clash(tally, style, (knight, foe), results)

    def _clash(
        self, tally: Tally, style: Style, pair: Sequence[Combatant], results: Sequence[Result]
    ) -> None:
        verdict = decide(style, *results)
        if verdict.winner is None:
            both = f"{pair[0].name} and {pair[1].name}"
            tied = f"{both} tie, each with {_shown(results[0])}"
            tally.say(pair[0], tied if verdict.tie else f"{both} both miss")
        else:
            won, lost = verdict.winner, 1 - verdict.winner
            against = f"{_shown(results[won])} against {_shown(results[lost])}"
            tally.say(pair[won], f"{pair[won].name} bests {pair[lost].name}: {against}")
        for side, (who, result) in enumerate(zip(pair, results, strict=True)):
            other, strikes = pair[1 - side], who.tactic is not Tactic.DEFEND
            if result.outcome is Outcome.FUMBLE:
                self._disarm(tally, who, "a fumble")
            elif strikes and who.arm.knack.hits_wielder and style.flail_hits_wielder(result):
                self._land(tally, who, who, aimed_at=other)
            elif strikes and verdict.winner == side:
                critical = result.outcome is Outcome.CRITICAL
                self._land(tally, who, other, critical=critical, parried=verdict.partial)
            elif strikes and verdict.tie and self.ties_hit:
                self._land(tally, who, other, parried=True)
            broken = other.arm.knack.is_sword and not who.arm.knack.is_sword
            if verdict.tie and broken and not self.ties_hit:
                self._disarm(tally, who, "a tie with a sword")

    def _disarm(self, tally: Tally, who: Combatant, why: str) -> None:
        if who.arm.is_weapon and not tally.has(who, Harm.DROPPED, Harm.BROKEN):
            harm, verb = (
                (Harm.DROPPED, "drops") if who.arm.knack.is_sword else (Harm.BROKEN, "breaks")
            )
            tally.suffer(who, harm, f"{verb} the {who.arm.name.lower()} on {why}")

    def _land(
        self,
        tally: Tally,
        striker: Combatant,
        victim: Combatant,
        *,
        critical: bool = False,
        parried: bool = False,
        aimed_at: Combatant | None = None,
    ) -> None:
        knack, dice, notes = striker.arm.knack, striker.arm.damage, []
        if dice and victim.in_mail and knack.against_mail:
            dice = replace(dice, count=dice.count + knack.against_mail)
            notes.append(f"with {knack.against_mail}d6 against mail")
        if dice and critical:
            count = min(dice.count * self.critical_times + self.critical_dice, MOST_DICE)
            notes.append(f"with {count - dice.count}d{dice.sides} for the critical")
            dice = replace(dice, count=count)
        shield = (victim.shield or 0) * parried
        if shield and knack.ignores_shields:
            shield = 0
            notes.append("round the shield")
        hit = self._hit(tally, striker, victim, dice, notes, shield, aimed_at)
        self._knock(tally, victim, *hit)

    def _knock(self, tally: Tally, who: Combatant, blow: str, damage: int) -> None:
        size = who.figure("Knockdown")
        if not damage or damage < size or who.fallen or tally.has(who, Harm.DOWN):
            return
        if tally.has(who, Harm.OUT) and not who.mounted:
            return
        working = f"{damage} reaches {self.outright} × Knockdown {size}"
        if tally.has(who, Harm.OUT):
            working = f"{damage} reaches Knockdown {size}"
        elif damage < self.outright * size:
            stat = "Horsemanship" if who.mounted else "DEX"
            trial = Trial(f"balance:{blow}", who.place, stat, who.figure(stat))
            result = tally.test(trial, "to stay up")
            working = f"{damage} reaches Knockdown {size}, and {stat} is a {result.outcome}"
            if result.outcome.succeeds:
                tally.say(who, f"{who.name} stays up", working)
                return
        falls = "is unhorsed" if who.mounted else "is knocked down"
        if tally.suffer(who, Harm.DOWN, falls, working) and who.mounted:
            points, working = tally.throw(blow, who, self.fall, "the fall")
            self._wound(
                tally, who, "fall", "A fall from a horse", points, f"The fall does {working}"
            )

    def _wound(
        self, tally: Tally, who: Combatant, blow: str, cause: str, points: int, working: str
    ) -> int:
        points = super()._wound(tally, who, blow, cause, points, working)
        if points and points >= who.figure("Major wound"):
            self._major_wound(tally, who, blow, points)
        return points

    def _major_wound(self, tally: Tally, who: Combatant, blow: str, points: int) -> None:
        working = f"{points} reaches Major wound {who.figure('Major wound')}"
        needs = CHIRURGERY * self.major_wound_festers
        says = "has a major wound" + (", and needs chirurgery" if needs else "")
        if not tally.suffer(who, Harm.MAJOR_WOUND, says, working, blow, needs):
            return
        if not tally.has(who, Harm.OUT):
            self._reel(tally, who, blow)
        for nth in range(1, self.loss_rolls + 1):
            self._lasting_harm(tally, who, again(blow, nth))

    def _lasting_harm(self, tally: Tally, who: Combatant, blow: str) -> None:
        total, working = tally.throw(blow, who, self.losses.dice, "lasting harm", signed=True)
        if (lost := self.losses.lookup(total)) in _ATTRIBUTES:
            says = f"loses {a_few(self.loss, 'point')} of {lost}"
            tally.suffer(who, Harm.STAT_LOSS, says, working, blow, lost, self.loss)
        else:
            tally.say(who, f"{who.name} takes no lasting harm", working)

    def _reel(self, tally: Tally, who: Combatant, blow: str) -> None:
        if self.major_wound_fells:
            tally.suffer(who, Harm.OUT, "falls unconscious")
            return
        face, working = tally.throw(blow, who, self.reeling, "staying conscious")
        left = tally.left(who)
        if face > left:
            tally.suffer(who, Harm.OUT, "falls unconscious", f"{working}, over {left} hit points")
        else:
            tally.say(who, f"{who.name} stays conscious", f"{working}, not over {left} hit points")


def _shown(result: Result) -> str:
    return f"result {result.rank}" if result.outcome is Outcome.SUCCESS else f"a {result.outcome}"
