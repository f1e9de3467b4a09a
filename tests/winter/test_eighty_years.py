"""Six houses through eighty years and their successions, by the real operations."""

from random import Random

import pytest
from django.db.models import Sum

from characters.family import heirs_of
from characters.models import IN_PLAY, Character, GloryLine, Marriage
from characters.models.people import family_of
from characters.operations.awards import award
from characters.operations.fates import retire, succeed
from characters.operations.people import edit_character, make_character
from characters.queries import sheet_of
from rulebook.checks import Mark
from rulebook.presets import PRESETS
from rulebook.winter.passage import DIES
from tests.cast import Table, now
from tests.thorough import mostly_thorough
from winter.census import hearths_of
from winter.models import WinterDie, Wintering
from winter.operations import open_winter, pass_whole_winter
from winter.operations.marking import enter_checks
from winter.operations.playing import choose

YEARS, RETIRES_AT, YOUNGEST_HEIR, GROWN = 80, 50, 14, 16


class Saga:
    def __init__(self, preset):
        self.table, self.chance = Table(preset), Random(preset)
        self.gm, self.successions = self.table.gm, 0
        self.knights = [self.table.cadoc, self.table.elen]
        self.knights += [self.found(self.table.seat(f"Player {n}").seat) for n in range(4)]

    def found(self, seat):
        knight = self.table.made(make_character(self.gm, "Founder", seat=seat))
        edit_character(
            self.gm, knight, details={"gender": ("", self.chance.choice(["man", "woman"]))}
        )
        return now(knight)

    def play(self, year):
        knight = self.chance.choice(self.knights)
        award(self.gm, [knight], "glory", self.chance.randint(50, 900))
        marks = {name: self.chance.choice(list(Mark)) for name in ("Just", "Arbitrary", "Courtesy")}
        enter_checks(self.gm, year, {knight: marks})
        open_winter(self.gm, year)
        if year % 2:
            self.court(year)
        pass_whole_winter(self.gm, DIES)
        self.knights = [
            self.carry_on(each, year)
            for each in Character.objects.filter(pk__in=[k.pk for k in self.knights])
        ]

    def court(self, year):
        for hearth in hearths_of(self.table.campaign):
            if not hearth.married and hearth.person.age >= GROWN:
                choose(self.gm, hearth.head, year, "Marriage/suit", "marry")

    def carry_on(self, knight, year):
        if knight.died is None and knight.age_in(year) < RETIRES_AT:
            return knight
        heirs = [
            each for each in heirs_of(self.gm.seat, knight) if each.age_in(year) >= YOUNGEST_HEIR
        ]
        if heirs:
            succeed(self.gm, knight, heirs[0])
            self.successions += 1
            return now(heirs[0])
        if knight.died is None:
            retire(self.gm, knight)
        return self.found(knight.seat)


@pytest.mark.parametrize("preset", mostly_thorough(PRESETS))
def test_eighty_years_of_six_houses(db, preset):
    saga, dead = Saga(preset), {}
    for year in range(485, 485 + YEARS):
        saga.play(year)
        now_dead = dict(Character.objects.exclude(died=None).values_list("pk", "died"))
        assert now_dead.items() >= dead.items()
        assert not Wintering.objects.filter(year=year, character__in=list(dead)).exists()
        dead = now_dead
        sums = dict(
            GloryLine.objects.filter(character__in=saga.knights)
            .values_list("character")
            .annotate(Sum("amount"))
        )
        for knight in saga.knights:
            assert knight.glory == sums.get(knight.pk, 0)
            sheet = sheet_of(knight)
            for pair in (stat.names for stat in sheet.stats if stat.opposite):
                low, high = sorted(map(sheet.score, pair))
                assert low == max(20 - high, 0)

    assert saga.table.faults() == []
    family_of(saga.table.id).verify(485 + YEARS)
    for year, key in WinterDie.objects.filter(key__startswith="Child survival").values_list(
        "year", "key"
    ):
        assert dead.get(int(key.split("#")[1].split("/")[0]), year) >= year
    assert Character.objects.filter(IN_PLAY, is_knight=True).count() == 6
    assert Wintering.objects.count() == 6 * YEARS
    assert min(saga.successions, Marriage.objects.count(), len(dead)) >= 6
