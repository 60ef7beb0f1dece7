import pytest

from tests.requests.table import TABLE


@pytest.fixture
def table(prepared, tmp_path):
    """Kim plays the cadet Mira Voss and the fighter Garrick, and Lee the cadet Tobin."""
    return prepared(tmp_path, *TABLE)
