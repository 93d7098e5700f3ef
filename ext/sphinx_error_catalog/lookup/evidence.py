"""What a report's class and frames say for or against an entry."""

from __future__ import annotations

from dataclasses import dataclass

from sphinx_error_catalog.catalog.entry import Entry, Site
from sphinx_error_catalog.lookup.lines import file_key
from sphinx_error_catalog.lookup.paste import Report

_MOST_FRAMES = 4
#: Classes that stand for any other of their kind.
_GENERAL = frozenset({"", "Error", "Exception", "Warning"})


@dataclass(frozen=True, slots=True)
class Evidence:
    #: The class is the entry's; it is one that a library defines; it is another one.
    same_class: bool
    own_class: bool
    other_class: bool
    #: The innermost frame is in a file, in a function, on a line that raises the entry.
    in_file: bool
    in_function: bool
    on_line: bool
    #: All of it as one number, with the frames further out, to break ties.
    bonus: int


def sites_of(entry: Entry) -> tuple[Site, ...]:
    if entry.sites or not entry.file:
        return entry.sites
    return (Site(file=entry.file, line=entry.line or 0),)


def classes_of(entry: Entry) -> list[str]:
    names = [entry.error_class, *(site.error_class for site in entry.sites)]
    return list(dict.fromkeys(name for name in names if name))


def site_key(site: Site) -> str:
    return file_key(site.file.removeprefix("src/"))


def weigh(entry: Entry, report: Report) -> Evidence:
    classes = classes_of(entry)
    same = [name for name in classes if name.rpartition(".")[2] == report.class_name]
    own = any("." in name and report.package in ("", name.partition(".")[0]) for name in same)
    other = bool(classes) and not same and report.class_name not in _GENERAL
    in_file = in_function = on_line = False
    best = 0
    for depth, frame in enumerate(reversed(report.frames[-_MOST_FRAMES:])):
        for site in sites_of(entry):
            if not f"/{frame.file}".endswith(f"/{site_key(site)}"):
                continue
            function = frame.function == (site.function or "<module>").rpartition(".")[2]
            distance = max(site.line - frame.line, frame.line - (site.end_line or site.line), 0)
            nearness = max(0, 12 - distance.bit_length()) if frame.line else 0
            best = max(best, (8 + 16 * function + nearness) // (2 if depth else 1))
            if depth == 0:
                in_file = True
                in_function |= function
                on_line |= distance == 0 and (function or not frame.function or not site.function)
    return Evidence(bool(same), own, other, in_file, in_function, on_line, best + 4 * bool(same))
