import pytest


@pytest.fixture(params=["gurps", "fifth", "sixth"])
def any_table(request):
    return request.getfixturevalue(request.param)
