"""``error-catalog scan``: list the errors that Python source can raise, as JSON."""

from __future__ import annotations

import argparse
import json
import sys
from collections.abc import Iterable
from functools import partial
from pathlib import Path

from sphinx_error_catalog.catalog.atomic import replace_file
from sphinx_error_catalog.catalog.entry import KINDS, Entry
from sphinx_error_catalog.catalog.merge import build_catalog
from sphinx_error_catalog.catalog.records import to_record
from sphinx_error_catalog.cli.terminal import report, show_progress
from sphinx_error_catalog.scan import default_cache_dir, scan
from sphinx_error_catalog.scan.settings import check_settings

_SETTINGS = ("repo", "include", "exclude", "kinds", "source_url", "issues_url")


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "targets",
        nargs="*",
        default=["."],
        metavar="PATH-OR-PACKAGE",
        help="the code to scan (default: the current folder); it is never imported",
    )
    add("-o", "--output", type=Path, metavar="FILE", help="write here, not to standard output")
    add("--history", type=Path, metavar="FILE", help="add what this history file knows")
    add("--no-cache", action="store_true", help="neither read nor write the cache")
    add = parser.add_argument_group("settings", "These win over [tool.error-catalog].").add_argument
    add("--repo", metavar="OWNER/NAME", help="the repository's name (default: from git)")
    add("--include", action="append", metavar="PATTERN", help="scan only these; may be repeated")
    add("--exclude", action="append", metavar="PATTERN", help="leave these out; may be repeated")
    add("--kinds", metavar="KIND,…", help=f"some of {', '.join(KINDS)} (default: all)")
    add("--source-url", metavar="TEMPLATE", help="a link with {commit}, {path}, {start} and {end}")
    add("--issues-url", metavar="URL", help="the page on which an issue is filed")


def run(args: argparse.Namespace) -> int:
    overrides = {name: getattr(args, name) for name in _SETTINGS}
    check_settings(overrides)
    result = scan(
        args.targets,
        base=Path(),
        cache_dir=None if args.no_cache else default_cache_dir(),
        progress=partial(show_progress, "Scanning"),
        overrides=overrides,
    )
    report(result.problems)
    entries = _with_history(result.entries, args.history) if args.history else result.entries
    catalog, problems = build_catalog(entries, [], result.repository)
    report(problems)
    text = _as_json(catalog.entries)
    if args.output and str(args.output) != "-":
        replace_file(args.output, text)
    else:
        sys.stdout.write(text)
    return 0


def _with_history(entries: list[Entry], path: Path) -> list[Entry]:
    from sphinx_error_catalog.catalog.history import apply_history, read_history

    history = read_history(path)
    report(history.problems)
    return apply_history(entries, history)


def _as_json(entries: Iterable[Entry]) -> str:
    """One record a line, which suits both grep and diff."""
    encode = json.JSONEncoder(check_circular=False).encode
    return "[\n" + ",\n".join(encode(to_record(entry)) for entry in entries) + "\n]\n"
