"""Whatever is played, in whatever order, the rules' invariants hold and the audit is clean."""

from collections import Counter
from contextlib import suppress

import pytest
from django.core.cache import cache
from django.db import transaction
from hypothesis import HealthCheck, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule, run_state_machine_as_test

from campaign.journal.threads import weave
from campaign.journal.undo import undoable_kinds
from campaign.operations.entries import undo
from characters.models import Check
from characters.operations.awards import award
from characters.queries import sheet_of
from rolls.facts.rolls import Judged
from rolls.levels import Roller
from rolls.operations import adventures, calls, chips, moods, results, rolling, sequels
from rolls.queries import open_summonses
from rolls.threads import Summons
from rulebook.outcomes import Outcome
from rulebook.refusal import Refusal
from tests.cast import Table, browser_of, now
from winter import operations as winter
from winter.operations.playing import finish_winters

stats = st.sampled_from(["Sword", "Valorous", "Cowardly", "Honor"])
picks = st.integers(0, 3)
# Each list has the faces that give criticals and fumbles more often than fair dice do.
FACES = {"gurps": [1, 1, 3, 5, 6, 6], "fifth": [5, 10, 15, 17, 20], "sixth": [5, 6, 15, 17, 20]}


class Play(RuleBasedStateMachine):
    def __init__(self, preset, played):
        super().__init__()
        self.start, self.played, self.faces = transaction.savepoint(), played, FACES[preset]
        self.table = Table(preset, chips=True, settle_each_adventure=True)
        self.knights = [self.table.cadoc, self.table.elen]
        self.opening = {knight.pk: knight.chips for knight in self.knights}

    def teardown(self):
        faults = self.table.faults()
        cache.clear()
        status = browser_of(self.table.gm).get(self.table.url("log")).status_code
        self.played.update(self.table.campaign.entries.values_list("kind", flat=True))
        transaction.savepoint_rollback(self.start)
        assert (faults, status) == ([], 200)

    def attempt(self, operation, *args, **kwargs):
        self.table.dice.load(*self.table.dice.chance.choices(self.faces, k=6))
        with suppress(Refusal):
            return operation(self.table.gm, *args, **kwargs)

    def attempt_on(self, kinds, pick, operation, *args):
        lines = [line for line in self.lines() if line.stands and line.entry.kind in kinds]
        if lines := [line for line in lines if line.entry.kind != "joined"]:
            self.attempt(operation, lines[-1 - pick % len(lines)].entry, *args)

    def lines(self):
        return list(dict.fromkeys(weave(self.table.campaign.entries.order_by("number")).values()))

    @rule(pick=picks, stat=stats, modifier=st.integers(-10, 10))
    def roll(self, pick, stat, modifier):
        self.attempt(rolling.roll, self.knights[pick % 2], stat, modifier)

    @rule(stat=stats, told=st.booleans())
    def roll_in_secret(self, stat, told):
        entry = self.attempt(rolling.roll, self.knights[0], stat, secret=True)
        self.attempt(results.reveal if told else undo, entry)

    @rule(pick=picks, outcome=st.sampled_from(Outcome))
    def spend(self, pick, outcome):
        self.attempt_on(["roll"], pick, chips.spend_chips, outcome, "Honor")

    @rule(pick=picks, deed=st.sampled_from([sequels.go_on, results.check_from]))
    def follow_up(self, pick, deed):
        self.attempt_on(["roll"], pick, deed)

    @rule()
    def inspire_or_calm(self):
        if effects := Roller.of(self.knights[0]).effects:
            self.attempt(moods.end_mood, effects[0])
        else:
            self.attempt(rolling.seek_inspiration, self.knights[0], "Honor", "Sword")

    @rule(stat=stats, score=st.integers(0, 24))
    def edit(self, stat, score):
        with suppress(Refusal):
            self.table.set_scores(self.knights[0], {stat: score})

    @rule(gift=st.sampled_from([("chips", 4), ("chips", -2), ("glory", 700)]))
    def give(self, gift):
        self.attempt(award, self.knights, *gift)

    @rule(pick=picks)
    def take_back(self, pick):
        self.attempt_on(undoable_kinds(), pick, undo)

    @rule(stat=stats)
    def ask_or_answer(self, stat):
        if summonses := open_summonses(self.table.id):
            place, asked = next(iter(summonses[0].waiting.items()))
            self.attempt(calls.answer_call, summonses[0].line.entry, place, asked.stats[0])
        else:
            self.attempt(calls.request_rolls, self.knights, [stat])

    @rule(again=st.booleans())
    def ride(self, again):
        last = self.table.campaign.adventures.filter(present=True).order_by("pk").last()
        if last and last.is_open:
            self.attempt(adventures.close_adventure, last, {self.knights[0].pk: 400})
        elif last and again:
            self.attempt(adventures.reopen_adventure, last)
        else:
            self.attempt(adventures.open_adventure, "A quest", self.knights)

    @rule(back=st.booleans())
    def turn_the_year(self, back):
        campaign = self.table.campaign
        if campaign.winter_open:
            self.attempt(finish_winters, campaign.year)
            self.attempt(winter.put_off_winter if back else winter.close_winter, campaign.year)
        elif not (back and self.attempt(winter.reopen_winter, campaign.year - 1)):
            self.attempt(winter.open_winter, campaign.year)

    @invariant()
    def the_sheets_follow_from_what_stands(self):
        standing = [line for line in self.lines() if line.stands]
        for knight in map(now, self.knights):
            sheet = sheet_of(knight)
            low, high = sorted(map(sheet.score, ["Valorous", "Cowardly"]))
            assert low == max(20 - high, 0)
            assert knight.chips == self.opening[knight.pk] + _chips(knight, standing) >= 0
            assert knight.level_rewarded <= knight.glory // 1000
            names = [effect.name for effect in Roller.of(knight).effects]
            assert len(names) == len(set(names))

        checks = Check.objects.filter(present=True)
        earning = {
            line.entry.number
            for line in standing
            if (isinstance(line.fact, Judged) and line.fact.earned) or line.entry.kind == "check"
        }
        assert set(checks.values_list("entry__number", flat=True)) == earning
        assert not any(line.entry.is_secret for line in standing if line.entry.number in earning)
        assert not checks.filter(settled_by=None, year__lt=self.table.campaign.year).exists()

        asked = [line for line in standing if line.entry.kind == "request"]
        waiting = [line.entry.number for line in asked if Summons(line).waiting]
        assert [each.line.entry.number for each in open_summonses(self.table.id)] == waiting


def _chips(knight, standing):
    """What the log says that a knight has gained and spent."""
    total = 0
    for line in standing:
        fact, kind = line.fact, line.entry.kind
        if kind == "award" and fact.tally == "chips":
            total += fact.amount
        elif kind == "spend" and line.entry.about == knight.pk:
            total -= fact.chips
        elif kind == "winter closed":
            reports = (report for report in fact.reports if report.character == knight.pk)
            shifts = (each for report in reports for each in report.shifts if each.name == "Chips")
            total += sum(each.after - each.before for each in shifts)
    return total


@pytest.mark.parametrize("preset", FACES)
def test_any_history_keeps_the_rules_and_a_clean_audit(db, preset):
    played = Counter()
    quick = settings(
        max_examples=10,
        stateful_step_count=30,
        derandomize=True,
        deadline=None,
        database=None,
        suppress_health_check=list(HealthCheck),
    )
    run_state_machine_as_test(lambda: Play(preset, played), settings=quick)
    # Refusals are allowed, so make sure that they weren't all that happened.
    assert played.keys() >= {"roll", "edit", "undo", "request", "reveal", "winter opened"}
