import os

import pytest

from tests.browser.chromium import EXECUTABLE, launched


# Not for the session: Playwright keeps an event loop running, which other tests must not meet.
@pytest.fixture(scope="module")
def browser():
    if not EXECUTABLE:
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)("no chromium on PATH")
    with launched() as browser:
        yield browser


@pytest.fixture
def page(browser):
    page = browser.new_page()
    page.set_default_timeout(20_000)
    errors = []
    page.on("pageerror", lambda error: errors.append(error))
    yield page
    page.close()
    assert errors == []
