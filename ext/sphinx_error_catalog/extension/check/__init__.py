"""The ``errorcheck`` builder: are the explanations still true, and are there enough of them?"""

from __future__ import annotations

import os
from collections.abc import Iterator, Set
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from sphinx.builders import Builder
from sphinx.util import logging

from sphinx_error_catalog.catalog.atomic import replace_file
from sphinx_error_catalog.catalog.problem import Place, Problem, printable
from sphinx_error_catalog.extension.check import coverage, examples, staleness
from sphinx_error_catalog.extension.domain import ErrorDomain
from sphinx_error_catalog.extension.warn import is_suppressed, warn

if TYPE_CHECKING:
    from docutils import nodes
    from sphinx.application import Sphinx

    from sphinx_error_catalog.extension.build import Build

_logger = logging.getLogger("sphinx_error_catalog")


class ErrorCheckBuilder(Builder):
    name = "errorcheck"
    epilog = "The full report is in %(outdir)s/output.txt."
    failed = False

    def get_outdated_docs(self) -> list[str]:
        return [self.config.root_doc]  # Given nothing, Sphinx 7 would not finish the build.

    def get_target_uri(self, docname: str, typ: str | None = None) -> str:
        return ""

    def prepare_writing(self, docnames: Set[str]) -> None:
        """There is nothing to prepare."""

    def write_doc(self, docname: str, doctree: nodes.document) -> None:
        """The catalogs are checked as wholes, at the end."""

    def finish(self) -> None:
        build = ErrorDomain.of(self.env).build
        assert build is not None
        report: list[str] = []
        for docname, loaded in build.loaded.items():
            place = build.domain.catalogs[docname].place
            summary = [
                f"{docname}:",
                *coverage.table(loaded.catalog),
                *staleness.drafts(loaded.catalog),
            ]
            _logger.info("%s", printable("\n".join(summary)))
            findings = [each for each in _findings(build, docname, place) if self._counts(each)]
            for finding in findings:
                warn(finding, place)
            # What could not be read cannot be checked, so it fails the check too.
            findings += filter(self._counts, loaded.problems)
            self.failed = self.failed or bool(findings)
            report += [*summary, "", *map(str, findings), "", *coverage.missing(loaded.catalog), ""]
        replace_file(Path(self.outdir, "output.txt"), "\n".join(report))

    def _counts(self, problem: Problem) -> bool:
        return not is_suppressed(problem, self.config)


def _findings(build: Build, docname: str, place: Place) -> Iterator[Problem]:
    loaded = build.loaded[docname]
    yield from staleness.orphans(loaded.catalog)
    yield from coverage.shortfall(loaded.catalog, build.settings.min_explained, place)
    run = partial(examples.check, loaded=loaded, timeout=build.settings.example_timeout)
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        for problems in pool.map(run, examples.runnable(loaded.catalog)):
            yield from problems


def set_exit_status(app: Sphinx, _exception: Any) -> None:
    if isinstance(app.builder, ErrorCheckBuilder) and app.builder.failed:
        app.statuscode = 1
