from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sphinx_error_catalog.catalog.entry import Entry
from sphinx_error_catalog.catalog.template import Hole, Template
from sphinx_error_catalog.lookup import PASTE_LIMIT, Matcher
from tests.lookup.vectors import ENTRIES, VECTORS, answer, check

MATCHER = Matcher(ENTRIES)


@pytest.mark.parametrize("name", VECTORS)
def test_vector(name):
    check(name, answer(MATCHER.find(VECTORS[name]["paste"])))
