"""Python source to entries, without running it.

Each file is *read* on its own into a summary (:mod:`.reading`), on all cores. It is then *linked*
with the summaries of the others into findings (:mod:`.linking`). Both are cached, and
:mod:`.incremental` repeats only what an edit touches. :mod:`.entries` adds the excerpts, and what
git knows.
"""

from __future__ import annotations

import gc
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path

from sphinx_error_catalog.catalog.catalog import Repository
from sphinx_error_catalog.catalog.entry import Entry
from sphinx_error_catalog.catalog.problem import Problem
from sphinx_error_catalog.scan import cache, git
from sphinx_error_catalog.scan.cache import Memory, default_cache_dir
from sphinx_error_catalog.scan.entries import EntryMaker
from sphinx_error_catalog.scan.hosts import link_template
from sphinx_error_catalog.scan.incremental import Progress, update
from sphinx_error_catalog.scan.layout import module_names
from sphinx_error_catalog.scan.links import Links, commits_of, pinned_links
from sphinx_error_catalog.scan.overlaps import distinct
from sphinx_error_catalog.scan.projects import Project, find_projects
from sphinx_error_catalog.scan.sources import Source, read_sources, unparsable

__all__ = ["ScanResult", "default_cache_dir", "find_repository", "pinned_links", "scan"]


@dataclass(frozen=True, slots=True)
class ScanResult:
    #: File by file. They have no slugs yet.
    entries: list[Entry]
    problems: list[Problem]
    #: That of the first target.
    repository: Repository
    #: The folders that the entries' paths start from, that of the first target first.
    roots: tuple[Path, ...]

    @property
    def root(self) -> Path:
        return self.roots[0]


def scan(
    targets: Sequence[str],
    *,
    base: Path,
    repo: str | None = None,
    cache_dir: Path | None = None,
    progress: Progress | None = None,
    overrides: Mapping[str, object] | None = None,
) -> ScanResult:
    """Find the errors of each target: a path from *base*, or the name of an installed package.

    *overrides* has the keys of ``[tool.error-catalog]``, and wins over that table. Without a
    *cache_dir* nothing is cached. A target that does not exist raises a ``Problem``.
    """
    problems: list[Problem] = []
    overrides = {**(overrides or {}), **({"repo": repo} if repo else {})}
    projects = find_projects(targets, base.resolve(), overrides, problems)
    entries: dict[str, Entry] = {}
    repositories = []
    with _no_garbage_collection():
        for project in projects:
            found, repository = _scan_project(project, cache_dir, progress, problems)
            entries |= {entry.id: entry for entry in found if entry.id not in entries}
            repositories.append(repository)
    return ScanResult(
        list(entries.values()),
        list({str(problem): problem for problem in problems}.values()),
        repositories[0] if repositories else Repository(repo or ""),
        tuple(dict.fromkeys(project.root for project in projects)) or (base,),
    )


def find_repository(path: Path) -> Repository | None:
    """The repository that the checkout around *path* was cloned from."""
    top = git.find_checkout(path.resolve())
    return git.remote_repository(top) if top else None


def _scan_project(
    project: Project, cache_dir: Path | None, progress: Progress | None, problems: list[Problem]
) -> tuple[list[Entry], Repository]:
    sources = read_sources(project, problems)
    contents = {file: source.data for file, source in sources.items()}
    modules = module_names(project.root, contents)
    reporters = {k: v for each in project.targets.values() for k, v in each.reporters.items()}

    path = cache_dir and cache.cache_file(cache_dir, repr(sorted(project.targets)))
    before = cache.load(path) if path else Memory()
    known_commits = {head: len(commits) for head, commits in before.commits.items()}
    memory = update(before, contents, modules, reporters, progress or (lambda done, total: None))
    with_errors = [file for file, state in memory.files.items() if state.linked.findings]
    commits = commits_of(project.root, with_errors, memory.commits) if project.in_git else None
    if path and (
        memory is not before or known_commits != {h: len(c) for h, c in memory.commits.items()}
    ):
        cache.save(path, memory)

    for file, state in memory.files.items():
        if state.reading.fault:
            problems.append(unparsable(project.root / file, *state.reading.fault))
    repository = project.repository({module.partition(".")[0] for module in modules.values()})
    links = Links(project.settings.source_url or link_template(repository), commits)
    return list(_entries(memory, sources, repository.name, links)), repository


def _entries(
    memory: Memory, sources: Mapping[str, Source], repo: str, links: Links
) -> Iterator[Entry]:
    linked = [state.linked for state in memory.files.values()]
    exports = [pair for each in linked for pair in each.exports]
    maker = EntryMaker(repo, memory.modules, exports, links)
    findings = distinct(finding for each in linked for finding in each.findings)
    for file, found in groupby(findings, key=lambda finding: finding.spot.file):
        data, settings = sources[file]
        yield from maker.entries(data, [each for each in found if each.kind in settings.kinds])


@contextmanager
def _no_garbage_collection() -> Iterator[None]:
    """A scan makes millions of objects and frees most by count. Looking for cycles doubles it."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()
