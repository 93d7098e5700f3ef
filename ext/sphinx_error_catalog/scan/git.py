"""What git knows about a checkout. No question costs a call for each file."""

from __future__ import annotations

import os
import subprocess
from collections.abc import Collection, Iterator
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

from sphinx_error_catalog.catalog.catalog import Repository
from sphinx_error_catalog.scan.hosts import repository_at

# A hook or a wrapper may have pointed git at another repository than the one around the folder.
_REDIRECTS = frozenset({"GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_COMMON_DIR"})
_INSTALL_FOLDERS = frozenset({"site-packages", "dist-packages"})
_COMMIT_MARK = "\x01"


class Commit(NamedTuple):
    sha: str
    #: In ISO 8601, UTC.
    date: str


def find_checkout(path: Path) -> Path | None:
    """The top of the work tree that *path* is a part of.

    What is installed or unpacked inside a work tree, as a ``.venv`` is, is no part of it.
    """
    for folder in (path, *path.parents):
        if os.path.lexists(folder / ".git"):
            ignored = folder != path and _ask(folder, "check-ignore", "--", str(path))
            return None if ignored else folder
        if is_install_folder(folder):
            break
    return None


def is_install_folder(folder: Path) -> bool:
    """Whether wheels were installed or unpacked into the folder."""
    return folder.name in _INSTALL_FOLDERS or any(folder.glob("*.dist-info/RECORD"))


def remote_repository(top: Path) -> Repository | None:
    """The repository that the checkout's ``origin`` names, or else its first hosted remote."""
    remotes = {}
    for line in _ask(top, "remote", "-v").splitlines():
        name, _, address = line.partition("\t")
        if " (fetch)" in address:
            remotes[name] = address.partition(" (fetch)")[0]
    for name in sorted(remotes, key=lambda name: (name != "origin", name != "upstream", name)):
        if repository := repository_at(remotes[name]):
            prefix = f"refs/remotes/{name}/"
            branch = _ask(top, "symbolic-ref", "-q", f"{prefix}HEAD").strip().removeprefix(prefix)
            return replace(repository, default_branch=branch or None)
    return None


def ignored_paths(top: Path) -> set[Path]:
    """The files and the whole folders that git ignores."""
    listing = _ask(
        top, "ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--directory"
    )
    return {top / name for name in listing.split("\0") if name}


def head_commit(top: Path) -> str:
    """The commit that is checked out, or ``""`` before the first."""
    return _ask(top, "rev-parse", "-q", "--verify", "HEAD").strip()


def unchanged_files(top: Path) -> set[str]:
    """The files whose lines on disk are those of the commit that is checked out."""
    # The tag "H" leaves out files whose changes git was told to overlook, and mode 100 links.
    listing = _ask(top, "ls-files", "-z", "-v", "--stage").split("\0")
    tracked = {line.partition("\t")[2] for line in listing if line.startswith("H 100")}
    status = _ask(top, "status", "--porcelain", "-z", "--no-renames", "-uno", failed=_COMMIT_MARK)
    return set() if status == _COMMIT_MARK else tracked - {line[3:] for line in status.split("\0")}


def last_commits(top: Path, files: Collection[str]) -> dict[str, Commit]:
    """The last commit that touched each file. In a shallow clone, the last that the clone has."""
    wanted, found = set(files), dict[str, Commit]()
    if not wanted:
        return found
    # Along first parents, and with a merge shown as all that it brought in, the first commit
    # that names a file has that file as it is now. In order of date that need not be so.
    log = _stream(
        top,
        *("log", "--first-parent", "-m", "--root", "--no-renames", "--no-show-signature"),
        *("--name-only", "-z", f"--format={_COMMIT_MARK}%H %ct", "HEAD", "--"),
    )
    commit = Commit("", "")
    for field in log:
        name = field.removeprefix("\n")
        if name.startswith(_COMMIT_MARK):
            sha, seconds = name[1:].split()
            commit = Commit(sha, f"{datetime.fromtimestamp(int(seconds), UTC):%Y-%m-%dT%H:%M:%SZ}")
        elif name in wanted:
            found.setdefault(name, commit)
            if len(found) == len(wanted):
                break
    return found


def _start(top: Path, *arguments: str) -> subprocess.Popen[bytes]:
    environment = {name: value for name, value in os.environ.items() if name not in _REDIRECTS}
    return subprocess.Popen(
        # Git is to write nothing, fetch nothing and start no program that the checkout names.
        ["git", "--no-optional-locks", "-c", "core.fsmonitor=false", "-C", str(top), *arguments],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        env=environment | {"GIT_NO_LAZY_FETCH": "1"},
    )


def _ask(top: Path, *arguments: str, failed: str = "") -> str:
    """Git's answer, or *failed* where it has none or is not installed."""
    try:
        with _start(top, *arguments) as git:
            answer = git.communicate()[0]
    except OSError:
        return failed
    return failed if git.returncode else os.fsdecode(answer)


def _stream(top: Path, *arguments: str) -> Iterator[str]:
    """The fields of a long answer. Git stops when the reader does."""
    with _start(top, *arguments) as git:
        assert git.stdout
        rest = b""
        while block := os.read(git.stdout.fileno(), 1 << 16):
            *fields, rest = (rest + block).split(b"\0")
            yield from map(os.fsdecode, fields)
