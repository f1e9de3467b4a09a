import pytest
from hypothesis import given
from hypothesis import strategies as st

from rulebook import Refusal
from rulebook.money import MANOR_YIELD, in_pounds, parse_money
from tests.rulebook.table import seeded


@pytest.mark.parametrize(
    ("pence", "words"),
    [(0, "£0"), (239, "239d"), (240, "£1"), (600, "£2 120d"), (-250, "−£1 10d")],
)
def test_a_pound_is_240_pence(pence, words):
    assert in_pounds(pence) == words


def test_a_manor_yields_six_pounds():
    assert in_pounds(MANOR_YIELD) == "£6"


@pytest.mark.parametrize(
    ("text", "pence"),
    [("6", 1440), (" £ 2.5 ", 600), ("300d", 300), ("1 20 D.", 260), ("-£1", -240)],
)
def test_money_is_read_as_people_write_it(text, pence):
    assert parse_money(text) == pence


@pytest.mark.parametrize("text", ["", "-", "£", "d", "lots", "2,5", "1 2", "1e9", "9" * 30])
def test_anything_else_is_refused(text):
    with pytest.raises(Refusal, match="Write money like"):
        parse_money(text)


@seeded
@given(st.integers(-(10**8), 10**8))
def test_what_is_written_can_be_read_back(pence):
    assert parse_money(in_pounds(pence)) == pence
