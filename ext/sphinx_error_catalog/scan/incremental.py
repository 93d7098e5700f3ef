"""Bring the findings of all files up to date, with no more work than the edits call for."""

from __future__ import annotations

import hashlib
from collections.abc import Callable, Mapping

from sphinx_error_catalog.scan.cache import FileState, Memory, Reading, unpack

Progress = Callable[[int, int], None]


def update(
    memory: Memory,
    sources: Mapping[str, bytes],
    modules: Mapping[str, str],
    reporters: Mapping[str, str],
    progress: Progress,
) -> Memory:
    """What is known of the sources, given what was known of them before."""
    digests = {
        file: hashlib.sha1(source, usedforsecurity=False).digest()
        for file, source in sources.items()
    }
    kept = {
        file: state
        for file, state in memory.files.items()
        if state.digest == digests.get(file) and memory.modules[file] == modules[file]
    }
    # A file that comes or goes may change what any import means.
    same_program = memory.modules == modules and memory.reporters == reporters
    if same_program and len(kept) == len(sources):
        return memory

    # Only now is the greater part of the scanner needed.
    from sphinx_error_catalog.scan.linking.link import link
    from sphinx_error_catalog.scan.linking.program import Program, changes

    readings = {file: state.reading for file, state in kept.items()}
    readings |= _read({f: s for f, s in sources.items() if f not in kept}, modules, progress)
    methods = {file: readings[file].failing_methods for file in sources}
    program = Program(modules, lambda file: unpack(readings[file].summary), methods)
    changed: set[str] = set()
    for file in sources.keys() - kept.keys() if same_program else ():
        old = unpack(memory.files[file].reading.summary)
        changed.update(changes(file, old, program.summary(file)))

    files = {}
    for file in sources:
        if same_program and file in kept and changed.isdisjoint(kept[file].used):
            files[file] = kept[file]
        else:
            program.used = set()
            linked = link(program, file, reporters)
            files[file] = FileState(digests[file], readings[file], linked, frozenset(program.used))
    return Memory(files, dict(modules), dict(reporters), memory.commits)


def _read(
    sources: Mapping[str, bytes], modules: Mapping[str, str], progress: Progress
) -> dict[str, Reading]:
    from sphinx_error_catalog.scan.workers import Job, read_all

    readings = {}
    for file, reading in read_all([Job(f, modules[f], source) for f, source in sources.items()]):
        readings[file] = reading
        progress(len(readings), len(sources))
    return readings
