"""``error-catalog scan``: list the errors that Python source can raise, as JSON."""

from __future__ import annotations

import argparse
import json
import sys
from functools import partial
from pathlib import Path

from sphinx_error_catalog.catalog.atomic import replace_file
from sphinx_error_catalog.catalog.naming import assign_slugs
from sphinx_error_catalog.catalog.records import to_record
from sphinx_error_catalog.cli.terminal import report, show_progress
from sphinx_error_catalog.scan import default_cache_dir, scan


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("targets", nargs="+", metavar="PATH")
    parser.add_argument("--repo", metavar="OWNER/NAME")
    parser.add_argument("-o", "--output", type=Path, metavar="FILE")


def run(args: argparse.Namespace) -> int:
    result = scan(
        args.targets,
        base=Path.cwd(),
        repo=args.repo,
        cache_dir=default_cache_dir(),
        progress=partial(show_progress, "scanning"),
    )
    report(result.problems)
    text = json.dumps([to_record(entry) for entry in assign_slugs(result.entries)]) + "\n"
    if args.output:
        replace_file(args.output, text)
    else:
        sys.stdout.write(text)
    return 0
