import pytest

from tests.editing import serving


@pytest.fixture(scope="module")
def client(tmp_path_factory):
    with serving(tmp_path_factory) as client:
        yield client
