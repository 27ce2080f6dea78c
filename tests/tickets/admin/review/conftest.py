import pytest

from tests.support.staff import signed_in


@pytest.fixture
def desk(bot):
    return signed_in("dispatcher", bot)
