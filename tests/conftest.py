import pytest
from django.core.cache import cache

from tests.cast import Table


def pytest_configure(config):
    if config.args_source is not pytest.Config.ArgsSource.ARGS and not config.option.markexpr:
        config.option.markexpr = "not thorough"


@pytest.fixture(autouse=True)
def _no_cards_from_other_tests():
    # Each test's campaign has the same id and entry numbers as the last one's.
    cache.clear()


def _audited(table):
    yield table
    assert table.faults() == []


@pytest.fixture
def gurps(db):
    yield from _audited(Table("gurps"))


@pytest.fixture
def fifth(db):
    yield from _audited(Table("fifth"))


@pytest.fixture
def sixth(db):
    yield from _audited(Table("sixth"))
