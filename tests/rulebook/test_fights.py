"""Both fighters do 4d6, and have armour 10, a shield, SIZ 15, CON 14 and 29 hit points."""

from collections import Counter
from dataclasses import replace
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rulebook.dice import Dice
from rulebook.fights.combatants import Arm, Combatant, Facing, Tactic
from rulebook.fights.d20 import split
from rulebook.fights.fighting import FIFTH_FIGHTING, GURPS_FIGHTING, SIXTH_FIGHTING, Spoils
from rulebook.fights.reckoning import Awaited, Harm, Rulings
from rulebook.outcomes import Result
from rulebook.styles import style_named
from tests.rulebook.table import CRITICAL, FACES, FAILURE, FUMBLE, SUCCESS, seeded

EDITIONS = {"fifth": FIFTH_FIGHTING, "sixth": SIXTH_FIGHTING}
FIGURES = {"Hit points": 29, "Unconscious": 7, "Knockdown": 15, "Major wound": 14}
KNIGHT, FOE = 0, 1


def fighter(place, weapon="Sword", level=15, damage=4, **more):
    knack = FIFTH_FIGHTING.knack(weapon, weapon)
    arm = Arm(name=weapon, skill=weapon, score=level, damage=Dice(damage), knack=knack)
    usual = {
        "figures": FIGURES | {"DEX": 10, "Horsemanship": 12},
        "armour": 10,
        "shield": 6,
        "facing": (Facing(place=0 if place else 1),),
    }
    return Combatant(place=place, name=f"N{place}", arm=arm, **usual | more)


class Script:
    """Faces for the d20s in order. Every other die shows `pips`, unless its purpose is named."""

    def __init__(self, *faces, style="classic", pips=1, **purposes):
        self.faces, self.style, self.pips, self.purposes = list(faces), style, pips, purposes
        self.trials, self.thrown = [], []

    def test(self, trial):
        level = trial.score + sum(amount for _, amount in trial.modifiers)
        self.trials.append((trial.who, trial.stat, level))
        if not self.faces:
            return None
        if self.style == "3d6":
            return Result(self.faces.pop(0), 0)
        return style_named(self.style).judge(level, [self.faces.pop(0)])

    def throw(self, key, who, dice):
        self.thrown.append((who, dice))
        named = (face for word, face in self.purposes.items() if word in key)
        return (next(named, self.pips),) * dice.count


def play(edition, script, knight=None, *foes, rulings=None):
    fighting = EDITIONS.get(edition, GURPS_FIGHTING)
    people = knight or fighter(KNIGHT), foes or [fighter(FOE)]
    return fighting.round.play(style_named(script.style), *people, script, rulings)


def harms(reckoning, who):
    """Each wound as its points, and any other harm by name."""
    own = (each for each in reckoning.consequences if each.who == who)
    return [e.points if e.harm is Harm.WOUND else e.harm for e in own if e.harm is not Harm.NONE]


def by_the_book(level, face):
    """A classic die's result: 20 for a critical, 0 for a failure and −1 for a fumble."""
    if level >= 20:
        return min(face + level - 20, 20)
    return -1 if face == 20 else 20 if face == level else face if face < level else 0


def suffered(edition, own, theirs, *, sword, against_sword):
    """What the rules give one side, when every damage die shows 3 and nothing else is rolled."""
    harm = []
    if theirs > max(own, 0):
        harm.append((8 if theirs == 20 else 4) * 3 - 4 - (6 if own > 0 else 0))
    elif theirs == own > 0 and edition == "sixth":
        harm.append(12 - 4 - 6)
    elif theirs == own > 0 and against_sword and not sword:
        harm.append(Harm.BROKEN)
    if own == -1:
        harm.append(Harm.DROPPED if sword else Harm.BROKEN)
    return Counter(harm)


GIANT = {"armour": 4, "figures": dict.fromkeys(FIGURES, 99) | {"Unconscious": 0}}
LEVEL_PAIRS = [(1, 19), (12, 7), (19, 20), (20, 20), (23, 15), (27, 39), (5, 45)]


@pytest.mark.parametrize("edition", EDITIONS)
@pytest.mark.parametrize(("ours", "theirs"), LEVEL_PAIRS)
def test_all_400_pairs_of_faces_in_both_styles(edition, ours, theirs):
    pair = fighter(KNIGHT, "Sword", ours, **GIANT), fighter(FOE, "Axe", theirs, **GIANT)
    tallies = {"classic": Counter(), "roll-high": Counter()}
    for style, faces in product(tallies, product(FACES, FACES)):
        reckoning = play(edition, Script(*faces, style=style, pips=3), *pair)
        tallies[style][str([harms(reckoning, who) for who in (KNIGHT, FOE)])] += 1
        if style == "classic":
            own, other = by_the_book(ours, faces[0]), by_the_book(theirs, faces[1])
            assert [Counter(harms(reckoning, who)) for who in (KNIGHT, FOE)] == [
                suffered(edition, own, other, sword=True, against_sword=False),
                suffered(edition, other, own, sword=False, against_sword=True),
            ], faces
    assert tallies["classic"] == tallies["roll-high"]


@pytest.mark.parametrize("weapon", ["Flail", "Warflail"])
@pytest.mark.parametrize("level", [1, 2, 12, 19, 20, 21, 30])
def test_a_flail_hits_its_wielder_on_a_result_of_1_or_a_total_of_21(weapon, level):
    def faces_that_do(style, miss):
        wielder, foe = fighter(KNIGHT, weapon, level, armour=0), fighter(FOE, level=5)
        rounds = {f: play("fifth", Script(f, miss, style=style), wielder, foe) for f in FACES}
        hit = [face for face, reckoning in rounds.items() if 4 in harms(reckoning, KNIGHT)]
        assert all(harms(rounds[face], FOE) == [] for face in hit)
        return hit

    # At level 1 the only success is a critical.
    assert faces_that_do("classic", 10) == [1] * (1 < level <= 20)
    assert faces_that_do("roll-high", 10) == [21 - level] * (1 < level <= 20)


@pytest.mark.parametrize(("edition", "dice"), [("fifth", 10), ("sixth", 9)])
def test_a_critical_doubles_the_dice_in_the_5th_and_adds_four_in_the_6th(edition, dice):
    play(edition, script := Script(15, 19), fighter(KNIGHT, damage=5))
    assert script.thrown == [(KNIGHT, Dice(dice))]


@pytest.mark.parametrize(
    ("weapon", "in_mail", "wound"),
    [
        ("Axe", True, 2),
        ("Mace", False, 2),
        ("Mace", True, 5),
        ("Flail", False, 8),
        ("Flail", True, 11),
    ],
)
def test_weapons_own_rules_against_a_partial_success(weapon, in_mail, wound):
    foe = fighter(FOE, in_mail=in_mail, **GIANT)
    assert harms(play("fifth", Script(9, 8, pips=3), fighter(KNIGHT, weapon), foe), FOE) == [wound]


@pytest.mark.parametrize(("weapon", "in_mail"), [("Axe", True), ("Flail", False)])
def test_a_blow_names_no_rule_that_has_no_bearing_on_it(weapon, in_mail):
    reckoning = play("fifth", Script(9, 19), fighter(KNIGHT, weapon), fighter(FOE, in_mail=in_mail))
    assert reckoning.consequences[1].working == f"{weapon} 4d6: 1 + 1 + 1 + 1 = 4"


def test_a_weapons_own_rule_goes_by_its_name_and_then_by_its_skill():
    assert SIXTH_FIGHTING.knack("Mace", "Hafted").against_mail == 1
    assert SIXTH_FIGHTING.knack("Excalibur", "Sword").is_sword


@pytest.mark.parametrize("weapon", ["Sword", "Axe"])
def test_a_tie_breaks_nothing_where_both_have_swords_or_neither_does(weapon):
    reckoning = play("fifth", Script(9, 9), fighter(KNIGHT, weapon), fighter(FOE, weapon))
    assert harms(reckoning, KNIGHT) == harms(reckoning, FOE) == []


def test_each_consequence_shows_its_arithmetic():
    told = play("fifth", Script(9, 8, 10, pips=5)).consequences
    assert [(each.says, each.working) for each in told] == [
        ("N0 bests N1: result 9 against result 8", ""),
        ("N0 hits N1 for 20", "Sword 4d6: 5 + 5 + 5 + 5 = 20"),
        ("N1 is wounded", "20 − 10 armour − 6 shield = 4, leaving 25 of 29 hit points"),
        ("N1 stays up", "20 reaches Knockdown 15, and DEX is a critical"),
    ]


def test_a_foe_who_wins_is_named_first():
    assert (
        play("fifth", Script(8, 9)).consequences[0].says == "N1 bests N0: result 9 against result 8"
    )


@pytest.mark.parametrize(
    ("dice", "balance", "mounted", "rolled", "harm"),
    [
        (14, [], False, [], [0]),
        (15, [10], False, ["DEX"], [0]),
        (29, [11], False, ["DEX"], [0, Harm.DOWN]),
        (30, [], False, [], [0, Harm.DOWN]),
        (15, [12], True, ["Horsemanship"], [0]),
        (15, [13], True, ["Horsemanship"], [0, Harm.DOWN, 1]),
    ],
)
def test_knockdown_counts_the_damage_before_armour(dice, balance, mounted, rolled, harm):
    foe = fighter(FOE, level=1, armour=40, mounted=mounted)
    reckoning = play("fifth", script := Script(9, 19, *balance), fighter(KNIGHT, damage=dice), foe)
    assert ([stat for _, stat, _ in script.trials[2:]], harms(reckoning, FOE)) == (rolled, harm)


@pytest.mark.parametrize(
    ("edition", "dice", "d20", "harm"),
    [
        ("fifth", 13, 20, [13]),
        ("fifth", 14, 15, [14, Harm.MAJOR_WOUND, Harm.STAT_LOSS]),
        ("fifth", 14, 16, [14, Harm.MAJOR_WOUND, Harm.OUT, Harm.STAT_LOSS]),
        ("sixth", 14, 1, [14, Harm.MAJOR_WOUND, Harm.OUT, Harm.STAT_LOSS]),
    ],
)
def test_a_major_wound(edition, dice, d20, harm):
    pair = fighter(KNIGHT, damage=dice), fighter(FOE, armour=0)
    assert harms(play(edition, Script(9, 19, conscious=d20), *pair), FOE) == harm


@pytest.mark.parametrize(("mounted", "falls"), [(False, False), (True, True)])
def test_of_those_whom_a_blow_knocks_out_only_a_rider_has_further_to_fall(mounted, falls):
    foe = fighter(FOE, level=1, hurt=20, mounted=mounted)
    harm = harms(play("fifth", Script(9, 19, pips=4), None, foe), FOE)
    assert (Harm.OUT in harm, Harm.DOWN in harm) == (True, falls)


def test_a_blow_with_no_damage_is_no_knockdown_and_no_major_wound():
    archer = fighter(KNIGHT)
    archer = replace(archer, arm=replace(archer.arm, damage=None))
    foe = fighter(FOE, figures=FIGURES | {"Knockdown": 0, "Major wound": 0})
    assert harms(play("fifth", Script(9, 19), archer, foe), FOE) == [0]


def test_two_heavy_blows_in_a_round_knock_a_knight_down_once():
    knight = fighter(KNIGHT, armour=40, facing=(Facing(place=1), Facing(place=2)))
    foes = fighter(1, damage=30), fighter(2, damage=30)
    assert harms(play("fifth", Script(19, 9, 19, 9), knight, *foes), KNIGHT) == [0, Harm.DOWN, 0]


def test_two_fumbles_in_a_round_drop_one_sword():
    knight = fighter(KNIGHT, facing=(Facing(place=1), Facing(place=2)))
    reckoning = play("fifth", Script(20, 19, 20, 19), knight, fighter(1), fighter(2))
    assert harms(reckoning, KNIGHT) == [Harm.DROPPED]


def test_a_house_has_its_own_criticals_heights_and_death():
    round_ = replace(FIFTH_FIGHTING.d20, critical_times=3, height=2, on_foot=7, dying_at=-5)
    script = Script(17, 19)
    round_.play(
        style_named("classic"),
        fighter(KNIGHT, mounted=True),
        [fighter(FOE, facing=(Facing(place=0, mounted=True),))],
        script,
    )
    assert ([level for *_, level in script.trials], script.thrown[0]) == ([17, 8], (0, Dice(12)))
    assert [round_.is_dying(left, FIGURES) for left in (-4, -5)] == [False, True]


def test_a_critical_stops_at_a_hundred_dice():
    round_, script = replace(FIFTH_FIGHTING.d20, critical_times=3), Script(15, 19)
    round_.play(style_named("classic"), fighter(KNIGHT, damage=40), [fighter(FOE)], script)
    assert script.thrown[0] == (KNIGHT, Dice(100))


def test_the_dying_are_unconscious_wherever_a_house_puts_death():
    round_ = replace(FIFTH_FIGHTING.d20, dying_at=10)
    assert [round_.is_out(left, FIGURES) for left in (11, 10)] == [False, True]


def test_the_stat_loss_die_takes_each_attribute_in_turn_and_nothing_on_a_6():
    pair = fighter(KNIGHT, damage=14), fighter(FOE, armour=0)
    told = (play("sixth", Script(9, 19, lasting=face), *pair).consequences for face in range(1, 7))
    assert [each[-1].detail for each in told] == ["SIZ", "DEX", "STR", "CON", "APP", ""]


@pytest.mark.parametrize(
    ("hurt", "harm"),
    [(18, [4]), (19, [4, Harm.OUT]), (24, [4, Harm.OUT]), (25, [4, Harm.OUT, Harm.DYING])],
)
def test_below_unconscious_is_out_and_0_is_dying(hurt, harm):
    assert harms(play("fifth", Script(9, 19), None, fighter(FOE, armour=0, hurt=hurt)), FOE) == harm


def test_one_whom_two_blows_fell_is_out_and_dying_once():
    knight = fighter(KNIGHT, armour=0, hurt=25, facing=(Facing(place=1), Facing(place=2)))
    reckoning = play("fifth", Script(19, 9, 19, 9), knight, fighter(1), fighter(2))
    assert harms(reckoning, KNIGHT) == [4, Harm.OUT, Harm.DYING, 4]


def test_a_knight_who_defends_deals_no_damage_on_a_tie():
    reckoning = play("sixth", Script(9, 9), fighter(KNIGHT, level=5, tactic=Tactic.DEFEND))
    assert (harms(reckoning, KNIGHT), harms(reckoning, FOE)) == ([0], [])


def test_a_flail_held_in_defence_does_not_swing_back():
    knight = fighter(KNIGHT, "Flail", 5, tactic=Tactic.DEFEND)
    assert harms(play("fifth", Script(1, 19), knight), KNIGHT) == []


def test_mounted_against_foot_and_defending():
    rider = fighter(KNIGHT, mounted=True)
    foe = fighter(FOE, level=10, tactic=Tactic.DEFEND, facing=(Facing(place=0, mounted=True),))
    reckoning = play("sixth", script := Script(3, 14), rider, foe)
    assert [level for _, _, level in script.trials] == [20, 15]
    assert (harms(reckoning, KNIGHT), harms(reckoning, FOE)) == ([], [])


def test_the_bonus_for_defending_is_split_with_the_skill():
    knight = fighter(KNIGHT, tactic=Tactic.DEFEND, facing=(Facing(place=1), Facing(place=2)))
    play("fifth", script := Script(1, 19, 1, 19), knight, fighter(1), fighter(2))
    assert [level for who, _, level in script.trials if who == KNIGHT] == [13, 12]


@seeded
@given(st.integers(-10, 60), st.lists(st.integers(0, 30), min_size=1, max_size=6))
def test_a_split_skill_adds_up_and_keeps_its_proportions(level, weights):
    shares = split(level, weights)
    assert sum(shares) == level
    if any(weights):
        assert all(
            abs(s - level * w / sum(weights)) <= 1 for s, w in zip(shares, weights, strict=True)
        )


def test_a_round_stops_at_a_roll_that_has_not_been_made():
    stopped = play("fifth", Script(9))
    assert stopped.awaited == Awaited(FOE, "Sword")
    assert not stopped.comes_to(stopped.consequences)


def test_a_gm_can_waive_what_the_dice_gave():
    pair = fighter(KNIGHT, damage=14), fighter(FOE, armour=0)
    waived = Rulings(waived=frozenset({"major wound:1:0>1"}))
    assert harms(play("sixth", Script(9, 19), *pair, rulings=waived), FOE) == [14]


def gurps(place, **more):
    figures = {"Hit points": 12, "Block": 11, "Dodge": 7, "DX": 12, "HT": 12}
    return fighter(place, damage=2, **{"armour": 4, "shield": 0, "figures": figures} | more)


@pytest.mark.parametrize(
    ("attack", "blow", "block"), list(product([CRITICAL, SUCCESS, FAILURE, FUMBLE], repeat=3))
)
def test_a_gurps_round_for_every_outcome(attack, blow, block):
    script = Script(attack, blow, block, style="3d6", pips=5)
    reckoning = play("gurps", script, gurps(KNIGHT), gurps(FOE))
    lands = blow is CRITICAL or (blow is SUCCESS and block in (FAILURE, FUMBLE))
    assert harms(reckoning, KNIGHT) == [10 - 4] * (lands and attack is not CRITICAL)
    assert harms(reckoning, FOE) == [Harm.OUT] * (attack in (CRITICAL, SUCCESS))


@pytest.mark.parametrize(("shield", "first"), [(0, "Block"), (None, "Dodge")])
def test_against_several_foes_one_falls_and_one_defence_is_a_block(shield, first):
    script, foes = Script(*[SUCCESS] * 7, style="3d6"), map(gurps, (1, 2, 3))
    reckoning = play("gurps", script, gurps(KNIGHT, shield=shield), *foes)
    own = [stat for who, stat, _ in script.trials if who == KNIGHT]
    assert own == ["Sword", first, "Dodge", "Dodge"]
    assert [harms(reckoning, foe) for foe in (1, 2, 3)] == [[Harm.OUT], [], []]


def test_a_feeble_blow_does_no_less_than_0():
    foe = gurps(FOE)
    foe = replace(foe, arm=replace(foe.arm, damage=Dice(1, 6, -2)))
    told = play("gurps", Script(FAILURE, CRITICAL, style="3d6"), gurps(KNIGHT), foe).consequences
    assert "N1 hits N0 for 0" in [each.says for each in told]


def test_two_knights_take_turns_and_one_who_falls_does_not_strike():
    quick = gurps(FOE, duels=True)
    quick = replace(quick, figures=quick.figures | {"DX": 16})
    script = Script(CRITICAL, style="3d6", pips=5)
    reckoning = play("gurps", script, gurps(KNIGHT, hurt=6), quick)
    assert (harms(reckoning, KNIGHT), reckoning.awaited) == ([6, Harm.OUT], None)
    script = Script(SUCCESS, FAILURE, SUCCESS, SUCCESS, style="3d6", pips=5)
    reckoning = play("gurps", script, gurps(KNIGHT), quick)
    assert [who for who, _, _ in script.trials] == [FOE, KNIGHT, KNIGHT, FOE]
    assert (harms(reckoning, KNIGHT), harms(reckoning, FOE)) == ([6], [])


def test_a_beaten_foe_is_worth_more_for_being_famous():
    assert [Spoils().glory(glory) for glory in (0, 1100, 90_000)] == [10, 32, 250]


def test_a_flail_that_swings_back_from_two_foes_makes_two_blows():
    knight = fighter(KNIGHT, "Flail", 16, facing=(Facing(place=1), Facing(place=2)))
    told = play("fifth", Script(1, 19, 1, 19, pips=3), knight, fighter(1), fighter(2)).consequences
    assert len({each.key for each in told if each.harm is Harm.WOUND}) == 2


def test_a_blow_that_armour_stops_and_a_roll_to_stay_up_explain_themselves():
    stopped = play("fifth", Script(9, 19)).consequences[-1]
    assert stopped.working == "4 − 10 armour leaves nothing"
    assert play("fifth", Script(9, 19, pips=4)).awaited == Awaited(FOE, "DEX to stay up")
