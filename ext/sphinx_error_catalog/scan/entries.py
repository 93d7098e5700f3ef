"""Findings to entries: one for each message in each file, with its sites, excerpt and links."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from importlib.util import decode_source

from sphinx_error_catalog.catalog.entry import Entry, Site
from sphinx_error_catalog.catalog.naming import entry_id
from sphinx_error_catalog.scan.findings import Finding, Spot
from sphinx_error_catalog.scan.links import Links

EXCERPT_LINES = 18
_LONGEST_LINE = 1000
_ERROR_TYPES = {
    "warn": "console",
    "log": "console",
    "exit": "console",
    "assert": "panic",
    "usage": "validation",
    "http": "http",
}


class EntryMaker:
    def __init__(
        self,
        repo: str,
        modules: Mapping[str, str],
        exports: Iterable[tuple[str, str]],
        links: Links,
    ) -> None:
        self._repo = repo
        self._modules = modules
        self._links = links
        self._public: defaultdict[str, list[str]] = defaultdict(list)
        for defining, public in sorted(exports, key=lambda pair: (pair[1].count("."), pair[1])):
            self._public[defining].append(public)

    def entries(self, source: bytes, findings: Iterable[Finding]) -> Iterator[Entry]:
        """The entries of one file."""
        groups: defaultdict[tuple[str | None, str], list[Finding]] = defaultdict(list)
        for finding in sorted(findings, key=lambda each: each.spot.line):
            groups[finding.code, finding.message or _stand_in(finding)].append(finding)
        codes = Counter(code for code, _ in groups)
        words = {message for code, message in groups if not code}
        lines = _lines(source)
        for (code, message), group in groups.items():
            shared = code and (codes[code] > 1 or code in words)
            yield self._entry(f"{code}\x01{message}" if shared else code or message, group, lines)

    def _entry(self, key: str, group: list[Finding], lines: list[str]) -> Entry:
        group.sort(key=lambda each: bool(each.helpers))  # A traceback shows a raise best.
        first = group[0]
        file, line, cls = first.spot.file, first.spot.line, first.cls
        start, end = max(1, line - EXCERPT_LINES), min(len(lines), line + EXCERPT_LINES)
        commit = self._links.commit(file)
        return Entry(
            id=entry_id(self._repo, key, file),
            repo=self._repo,
            code=first.code,
            message=first.message,
            pattern=first.pattern,
            error_type=_error_type(first),
            error_class=cls and cls.dotted,
            http_status=first.status,
            severity=first.severity,
            file=file,
            line=line,
            excerpt="\n".join(lines[start - 1 : end]),
            excerpt_start=start,
            excerpt_end=end,
            source_url=self._links.url(file, start, end),
            analyzed_sha=commit and commit.sha,
            analyzed_at=commit and commit.date,
            schema_version=2,
            kind=first.kind,
            sites=self._sites(group),
            class_names=tuple(self._public.get(cls.dotted, ())) if cls else (),
            class_bases=cls.bases if cls else (),
            class_docstring=cls and cls.docstring,
            fingerprint=first.fingerprint,
        )

    def _sites(self, group: list[Finding]) -> tuple[Site, ...]:
        """The file's own sites in order, and then those of the helpers."""
        spots = [(each.spot, each, False) for each in group]
        spots += [(spot, each, True) for each in group for spot in each.helpers]
        sites: dict[tuple[str, int], Site] = {}
        for spot, finding, is_helper in spots:
            if (spot.file, spot.line) not in sites:
                other = finding.cls.dotted if finding.cls and finding.cls != group[0].cls else None
                sites[spot.file, spot.line] = self._site(spot, other, is_helper)
        return tuple(sites.values())

    def _site(self, spot: Spot, error_class: str | None, is_helper: bool) -> Site:
        module = self._modules[spot.file]
        top, dot, rest = spot.function.partition(".")
        return Site(
            file=spot.file,
            line=spot.line,
            end_line=spot.end_line if spot.end_line > spot.line else None,
            module=module,
            function=spot.function or None,
            names=tuple(f"{name}{dot}{rest}" for name in self._public.get(f"{module}.{top}", ())),
            condition=spot.condition,
            handling=spot.handling,
            error_class=error_class,
            helper=is_helper,
            url=self._links.url(spot.file, spot.line, spot.end_line),
        )


def _stand_in(finding: Finding) -> str:
    """What names an error that has no message."""
    name = finding.cls.dotted if finding.cls else finding.kind
    return f"{name} {finding.status}" if finding.status else name


def _error_type(finding: Finding) -> str:
    if finding.kind in _ERROR_TYPES:
        return _ERROR_TYPES[finding.kind]
    classes = (finding.cls.dotted, *finding.cls.bases) if finding.cls else ()
    if any(name.endswith("ValidationError") for name in classes):
        return "validation"
    if finding.code:
        return "error_code"
    return "exception" if classes or finding.kind == "raise" else "console"


def _lines(source: bytes) -> list[str]:
    """The lines as Python numbers them: a form feed, say, starts no new one."""
    lines = decode_source(source).removesuffix("\n").split("\n")
    if max(map(len, lines)) <= _LONGEST_LINE:
        return lines
    return [line if len(line) <= _LONGEST_LINE else f"{line[:_LONGEST_LINE]}…" for line in lines]
