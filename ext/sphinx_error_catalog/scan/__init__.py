"""Python source to entries, without running it."""

from __future__ import annotations

import ast
import importlib.util
import os
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from sphinx_error_catalog.catalog.catalog import Repository
from sphinx_error_catalog.catalog.entry import Entry, Site
from sphinx_error_catalog.catalog.naming import entry_id
from sphinx_error_catalog.catalog.problem import Problem
from sphinx_error_catalog.catalog.template import Hole, Template
from sphinx_error_catalog.scan import git


@dataclass(frozen=True, slots=True)
class ScanResult:
    entries: list[Entry]
    problems: list[Problem]
    repository: Repository
    roots: tuple[Path, ...]

    @property
    def root(self) -> Path:
        return self.roots[0]


def default_cache_dir() -> Path:
    return Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "error-catalog"


def find_repository(path: Path) -> Repository | None:
    top = git.find_checkout(path.resolve())
    return git.remote_repository(top) if top else None


def scan(
    targets: Sequence[str],
    *,
    base: Path,
    repo: str | None = None,
    cache_dir: Path | None = None,
    progress: Callable[[int, int], None] | None = None,
    overrides: Mapping[str, object] | None = None,
) -> ScanResult:
    entries: dict[str, Entry] = {}
    roots, repository = [], Repository(repo or "")
    for target in targets:
        path = (base / target).resolve()
        if not path.exists() and (spec := importlib.util.find_spec(target)) and spec.origin:
            path = Path(spec.origin).parent
        root = git.find_checkout(path) or (path.parent if any(path.glob("__init__.py")) else path)
        roots.append(root)
        repository = find_repository(path) or Repository(path.name)
        repository = replace(repository, name=repo or repository.name)
        for file in sorted(path.rglob("*.py")) if path.is_dir() else [path]:
            for entry in _entries(file, file.relative_to(root).as_posix(), repository.name):
                first = entries.setdefault(entry.id, entry)
                if first is not entry:
                    entries[entry.id] = replace(first, sites=first.sites + entry.sites)
    return ScanResult(list(entries.values()), [], repository, tuple(roots) or (base,))


def _entries(file: Path, name: str, repo: str) -> list[Entry]:
    text = importlib.util.decode_source(file.read_bytes())
    lines, found = text.split("\n"), []
    raises = [node for node in ast.walk(ast.parse(text)) if isinstance(node, ast.Raise)]
    for node in sorted(raises, key=lambda node: node.lineno):
        match node.exc:
            case ast.Call(func=func, args=[ast.Constant(str()) | ast.JoinedStr() as words, *_]):
                template = Template.of(
                    str(part.value)
                    if isinstance(part, ast.Constant)
                    else Hole(f"{{{ast.unparse(part.value)}}}")
                    for part in getattr(words, "values", [words])
                )
                start, end = max(1, node.lineno - 18), min(len(lines), node.lineno + 18)
                entry = Entry(
                    id=entry_id(repo, template.message, name),
                    repo=repo,
                    message=template.message,
                    pattern=template.pattern,
                    error_type="exception",
                    error_class=ast.unparse(func),
                    severity="error",
                    file=name,
                    line=node.lineno,
                    excerpt="\n".join(lines[start - 1 : end]),
                    excerpt_start=start,
                    excerpt_end=end,
                    schema_version=2,
                    kind="raise",
                    sites=(Site(file=name, line=node.lineno),),
                )
                found.append(entry)
    return found
