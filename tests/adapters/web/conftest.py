import pytest

from tests.web_page import build_page


@pytest.fixture(scope="session", autouse=True)
def built_page():
    build_page()
