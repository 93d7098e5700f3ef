import pytest

from tests.scan.helpers import Tree


@pytest.fixture
def tree(tmp_path):
    return Tree(tmp_path / "project")
