import pytest

from tests.driving.rig import Rig


@pytest.fixture
def rig():
    """Makes rigs, and closes their physics afterwards."""
    made = []

    def make(*arguments, **options):
        made.append(Rig(*arguments, **options))
        return made[-1]

    yield make
    for one in made:
        one.host.close()
