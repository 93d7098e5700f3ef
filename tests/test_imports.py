"""The parts of the package import each other as the manual's architecture page says."""

import ast
import re
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
PACKAGE = ROOT / "ext" / "sphinx_error_catalog"
_ROW = re.compile(r"^\| `(\w+)` \|[^|]+\|([^|]*)\|$", re.MULTILINE)
ALLOWED = {
    part: set(re.findall(r"`(\w+)`", others))
    for part, others in _ROW.findall((ROOT / "docs/architecture.md").read_text("utf-8"))
}


def files_of(part):
    return [*PACKAGE.glob(f"{part}.py"), *PACKAGE.glob(f"{part}/**/*.py")]


def imported_by(file):
    for node in ast.walk(ast.parse(file.read_bytes())):
        if isinstance(node, ast.Import | ast.ImportFrom):
            assert not getattr(node, "level", 0), f"{file} has a relative import"
            start = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
            for alias in node.names:
                top, _, rest = f"{start}{alias.name}".partition(".")
                if top in ("sphinx", "docutils"):
                    yield "sphinx"
                elif top == PACKAGE.name and rest.partition(".")[0] in ALLOWED:
                    yield rest.partition(".")[0]


def test_the_table_names_every_part():
    parts = {path.stem for path in PACKAGE.iterdir() if files_of(path.stem)}
    assert parts - {"__init__"} == ALLOWED.keys()


@pytest.mark.parametrize("part", ALLOWED)
def test_a_part_imports_only_what_the_table_says(part):
    imported = {other for file in files_of(part) for other in imported_by(file)}
    assert imported - {part} <= ALLOWED[part]


@pytest.mark.parametrize("command", ["scan", "lookup"])
def test_a_command_starts_without_sphinx(command):
    script = f"import sys, sphinx_error_catalog.cli.{command}; print(*sys.modules)"
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    modules = set(done.stdout.split())
    assert f"sphinx_error_catalog.cli.{command}" in modules
    assert not modules & {"sphinx", "docutils"}
