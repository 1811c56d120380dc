"""`pytest -p tests.offline` leaves out the tests that download something: a sandbox has no network.

Those are the ones on PostgreSQL, on a real model or on the built web page.
"""

import pytest

_DOWNLOADERS = {"PostgresServer", "postgres_server", "real_model_home", "user_cache_path", "build_page"}
_left_out = []


@pytest.hookimpl(wrapper=True)
def pytest_pycollect_makeitem():
    """Before they are collected: a test that is dropped later counts as skipped."""
    made = yield
    if not isinstance(made, list):
        return made
    _left_out.extend(filter(_downloads, made))
    return [item for item in made if not _downloads(item)]


def pytest_terminal_summary(terminalreporter):
    terminalreporter.write_line(f"Left out, since they need a download: {len(_left_out)} tests.")


def _downloads(item):
    if not isinstance(item, pytest.Function):
        return False
    if hasattr(item, "callspec") and item.callspec.params.get("database_url") == "postgresql":
        return True
    fixtures = [definitions[-1].func for definitions in item._fixtureinfo.name2fixturedefs.values()]
    return any(_DOWNLOADERS.intersection(one.__code__.co_names) for one in (item.function, *fixtures))
