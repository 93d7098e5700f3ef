"""What one scan leaves for the next."""

from __future__ import annotations

import io
import os
import pickle
import sys
import time
import zlib
from contextlib import suppress
from dataclasses import dataclass, field
from importlib import import_module
from pathlib import Path
from typing import Any, NamedTuple

from sphinx_error_catalog import __version__
from sphinx_error_catalog.catalog.atomic import replace_file
from sphinx_error_catalog.catalog.naming import digest
from sphinx_error_catalog.catalog.problem import Problem
from sphinx_error_catalog.scan.findings import Linked
from sphinx_error_catalog.scan.git import Commit

FORMAT_VERSION = 1
_KEPT_SECONDS = 30 * 24 * 3600
_DATA_MODULES = {f"{__package__}.{name}" for name in ("cache", "findings", "summary", "terms")}


class Reading(NamedTuple):
    """One file, read. Its summary stays packed until another file needs it."""

    summary: bytes
    failing_methods: tuple[str, ...]
    #: Why it could not be parsed, and at which line.
    fault: tuple[str, int | None] | None = None


class FileState(NamedTuple):
    digest: bytes
    reading: Reading
    linked: Linked
    #: The keys of all that linking looked up.
    used: frozenset[str]


@dataclass
class Memory:
    files: dict[str, FileState] = field(default_factory=dict)
    modules: dict[str, str] = field(default_factory=dict)
    reporters: dict[str, str] = field(default_factory=dict)
    commits: dict[str, dict[str, Commit]] = field(default_factory=dict)


def default_cache_dir() -> Path:
    """The user's cache folder: ``$ERROR_CATALOG_CACHE``, or the platform's usual place."""
    if chosen := os.environ.get("ERROR_CATALOG_CACHE"):
        return Path(chosen)
    usual = {"win32": os.environ.get("LOCALAPPDATA"), "darwin": "~/Library/Caches"}
    folder = os.environ.get("XDG_CACHE_HOME") or usual.get(sys.platform) or "~/.cache"
    return Path(os.path.expanduser(folder), "error-catalog")  # noqa: PTH111  Never raises.


def cache_file(cache_dir: Path, key: str) -> Path:
    """The format is in the name, so that a later release's cache is never touched."""
    return cache_dir / f"scan-{FORMAT_VERSION}-{digest(key)}.cache"


def load(path: Path) -> Memory:
    """A cache that is missing, damaged or another scanner's counts as empty."""
    with suppress(Exception):  # Unpickling can raise nearly anything.
        with path.open("rb") as file:
            head, body = file.readline(), file.read()
        if head == _head(body) and isinstance(memory := unpack(body), Memory):
            return memory
    return Memory()


def save(path: Path, memory: Memory) -> None:
    """A cache that cannot be written costs time, and nothing else."""
    body = pickle.dumps(memory, pickle.HIGHEST_PROTOCOL)
    with suppress(Problem, OSError):
        for other in () if path.exists() else path.parent.glob(f"scan-{FORMAT_VERSION}-*.cache"):
            if other.stat().st_mtime < time.time() - _KEPT_SECONDS:
                other.unlink()
        replace_file(path, _head(body) + body)


def unpack(data: bytes) -> Any:
    return _Unpickler(io.BytesIO(data)).load()


class _Unpickler(pickle.Unpickler):
    """Makes only the scanner's own data classes, so that a cache file cannot run code."""

    def find_class(self, module: str, name: str) -> Any:
        if module in _DATA_MODULES or (module, name) == (Commit.__module__, "Commit"):
            found = getattr(import_module(module), name)
            if isinstance(found, type) and found.__module__ == module and name[0] != "_":
                return found
        raise pickle.UnpicklingError(name)  # error-catalog: ignore


def _head(body: bytes) -> bytes:
    """Names the scanner that wrote the body, even between releases, and checks the body."""
    code = sorted(Path(__file__).parent.rglob("*.py"))
    scanner = zlib.crc32(b"".join(file.read_bytes() for file in code))
    facts = [FORMAT_VERSION, __version__, sys.hexversion, scanner, zlib.crc32(body)]
    return f"formatVersion {' '.join(map(str, facts))}\n".encode()
