"""The longest tests, which a bare `pytest` leaves to `.ci/run`."""

import pytest


def mostly_thorough(cases):
    """One story told under each preset, or to each reader. A bare `pytest` tells only the first."""
    first, *others = cases
    return [first, *(pytest.param(case, marks=pytest.mark.thorough) for case in others)]
