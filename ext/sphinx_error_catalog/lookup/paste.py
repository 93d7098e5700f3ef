"""A paste, read into the errors that it reports.

Every pattern here is bounded or cannot backtrack, so reading takes time in line with the size.
"""

from __future__ import annotations

import re
from collections.abc import Container
from dataclasses import dataclass, field

from sphinx_error_catalog.lookup.lines import Frame, Line, read_lines
from sphinx_error_catalog.lookup.text import unescape

#: The most characters of a paste that are read. Of a longer one it is the end that counts.
PASTE_LIMIT = 2_000_000

_NAME = re.compile(
    r"(?<![\w./\\-])((?:(?:\w{1,60}|<locals>)\.){0,12})([A-Za-z_]\w{0,80})"
    r"(?:\*\*|`)?(?::(?: |$)|$)",
    re.ASCII,
)
_CLASS_ENDING = re.compile(r"(?:Error|Exception|Warning|Interrupt|[a-z]Exit|ExceptionGroup)$")
_CLASS_LIKE = re.compile(r"_?[A-Z][A-Za-z0-9]*[a-z]")
_BEFORE_CODE = re.compile(r"(?:\b(?:except|raise|class|import|as) |[=(,]|\([\"'])$", re.ASCII)
_NUMBERED = re.compile(r"(-{0,8}> ?|\u2771 {0,8})?(\d{1,6})(?: |$)", re.ASCII)
_CODE = re.compile(r"^    |\braise [\w.]{1,80}\(|\w\(f?[\"']|^>>> |^(?:msg|message) = ", re.ASCII)
_OPENING = re.compile(r"Traceback \((?:most recent call|innermost) last\)|^Traceback:$")
_CHAINING = ("During handling of the above exception", "The above exception was the direct cause")
_MOST_HEADING_LINES = 5
_REPR = re.compile(r"""\[?(?:'((?:[^'\\]|\\.){1,4000})'|"((?:[^"\\]|\\.){1,4000})")\]?""")
_DIGITS = re.compile(r"[0-9]")


@dataclass(slots=True)
class Report:
    """One error in a paste, or a stretch of text that names no class."""

    #: The message and what follows it, without the prefixes of logs and quotes.
    lines: list[str] = field(default_factory=list)
    #: The same as it was pasted, and running on over later errors, which a message may quote.
    verbatim: list[str] = field(default_factory=list)
    class_name: str = ""
    package: str = ""
    #: The innermost frame is the last.
    frames: list[Frame] = field(default_factory=list)
    #: Whether it ends a traceback.
    traced: bool = False
    #: Whether it is indented as a line of a docstring is.
    indented: bool = False

    @property
    def rank(self) -> int:
        if not self.class_name:
            return 3
        return 0 if self.traced else 2 if self.class_name.endswith("Warning") else 1


def read_paste(paste: str, classes: Container[str]) -> list[Report]:
    """The reports of a paste, the one that the reader most likely means first.

    *classes* are names that count as exception classes whatever they end in.
    """
    reader = _Reader(classes)
    for line in read_lines(paste[-PASTE_LIMIT:]):
        reader.read(line)
    last_first = reader.finish()[::-1]
    return sorted(last_first, key=lambda report: report.rank)


class _Reader:
    def __init__(self, classes: Container[str]) -> None:
        self.classes = classes
        self.reports: list[Report] = []
        #: The report that further lines belong to, and those whose verbatim text runs on.
        self.current: Report | None = None
        self.running: list[Report] = []
        #: What stood before the current report's class, with its digits zeroed.
        self.prefix = ""
        #: The traceback that no class has ended yet, with its source lines.
        self.trace: Report | None = None
        #: The report just above it. Sentry, Streamlit and AWS Lambda put the message first.
        self.heading: Report | None = None

    def read(self, line: Line) -> None:
        if line.ends_pytest and self.current and self.current.traced:
            self.current.frames += line.frames
            self.current, self.running = None, []
            return
        chains = line.body.startswith(_CHAINING)
        if line.traces or chains or _OPENING.search(line.body):
            if not self.trace:
                self.trace, self.heading = Report(), None if chains else self.current
            self.trace.frames += line.frames
            self.current, self.running = None, []
        if self.trace and (numbered := _NUMBERED.match(line.body)):
            if numbered[1] and self.trace.frames and not self.trace.frames[-1].line:
                self.trace.frames[-1].line = int(numbered[2])
            self.trace.lines.append(line.body[numbered.end() :])
            return
        for report in self.running:
            report.verbatim.append(line.raw)
        if name := self._class_in(line):
            self._begin(line, name)
        elif self.trace:
            self.trace.lines.append(line.body)
        else:
            self._go_on(line)

    def _class_in(self, line: Line) -> re.Match[str] | None:
        for name in _NAME.finditer(line.body):
            opens = name.start() == 0
            if not opens and (name[0][-1] not in ": " or (self.trace and line.indent >= 4)):
                continue
            if _BEFORE_CODE.search(line.body[max(0, name.start() - 8) : name.start()]):
                continue
            if name[2] in self.classes or _CLASS_ENDING.search(name[2]):
                return name
            ends_trace = line.failed or (self.trace and self.trace.frames and line.indent < 2)
            if opens and (ends_trace or name[1]) and _CLASS_LIKE.match(name[2]):
                return name
        return None

    def _begin(self, line: Line, name: re.Match[str]) -> None:
        inside_pytest = self.current is not None and self.current.traced
        self.current = Report(
            lines=[_unquoted(line.body[name.end() :])],
            verbatim=[line.raw],
            class_name=name[2],
            package=name[1].partition(".")[0],
            frames=self.trace.frames if self.trace else line.frames,
            traced=self.trace is not None or (line.failed and not inside_pytest),
            indented=line.indent >= 4 and not line.failed,
        )
        self.reports.append(self.current)
        self.running = [*self.running[-3:], self.current]
        before = line.raw[: len(line.raw) - len(line.body) + name.start()]
        self.prefix = _DIGITS.sub("0", before).rstrip()
        self.trace = None

    def _go_on(self, line: Line) -> None:
        if self.current is None:
            self.current, self.prefix = Report(verbatim=[line.raw]), ""
            self.reports.append(self.current)
            self.running = [self.current]
        size = len(self.prefix)
        repeats = size > len(line.raw) - len(line.body)
        if repeats and _DIGITS.sub("0", line.raw[:size]) == self.prefix:
            self.current.lines.append(line.raw[size:])
        elif not line.body.startswith("```"):
            self.current.lines.append(" " * line.indent + line.body)

    def finish(self) -> list[Report]:
        above = self.heading
        if self.trace and above and above.rank == 1 and len(above.lines) <= _MOST_HEADING_LINES:
            above.frames, above.traced, self.trace = self.trace.frames, True, None
        reports = [*self.reports, self.trace] if self.trace else self.reports
        if not any(report.traced for report in reports):
            return reports
        # Source code around a traceback quotes messages that were never raised.
        for report in reports:
            if not report.class_name:
                report.lines = [line for line in report.lines if not _CODE.search(line)]
                report.verbatim = []
        return [report for report in reports if report.traced or not report.indented]


def _unquoted(message: str) -> str:
    """A ``KeyError`` shows the ``repr`` of its message, and some classes that of a list of one."""
    quoted = _REPR.fullmatch(message)
    return unescape(quoted[1] or quoted[2]) if quoted else message
