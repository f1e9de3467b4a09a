from rulebook.passive import DIFFICULTIES, passes, score_needed
from tests.rulebook.table import LEVELS


def test_a_passive_roll_passes_from_level_10():
    assert [level for level in LEVELS if passes(level)] == list(range(10, 46))


def test_the_four_difficulties_need_10_12_15_and_20():
    needed = {modifier: score_needed(modifier) for modifier in DIFFICULTIES}
    assert needed == {0: 10, -2: 12, -5: 15, -10: 20}
