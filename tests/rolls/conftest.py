from functools import partial

import pytest

from campaign.journal import Actor


@pytest.fixture
def loaded_pages(fifth, monkeypatch):
    """Requests roll the table's loaded dice, where they would roll the system's."""
    monkeypatch.setattr("campaign.responses.Actor", partial(Actor, dice=fifth.dice))
