import pytest


@pytest.fixture
def table(gurps):
    """Marks and chips, with the scores that the tests roll against."""
    for knight in gurps.cadoc, gurps.elen:
        gurps.set_scores(knight, {"Sword": 12, "Lance": 13, "Honor": 14})
    return gurps
