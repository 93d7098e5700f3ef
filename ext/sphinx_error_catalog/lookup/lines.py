"""The lines of a paste, freed of what logs, notebooks and quotes put around them."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass

from sphinx_error_catalog.lookup.text import normalize, unescape

_PREFIX = re.compile(
    r" {0,40}(?:>(?!>> )|\|"  # Markdown quotes, exception groups
    r"|E(?=  |$)"  # pytest
    r"|\d{4}[-/]\d\d[-/]\d\dT?"
    r"|\d\d:\d\d:\d\d(?:[.,]\d{1,9})?(?:Z|[+-]\d\d:?\d\d)?(?: - [\w.]{1,80} -| -|:)?"
    r"|[IWEF]\d{4} [\d:.]{8,15} {1,8}\d{1,20} [\w.]{1,80}:\d{1,7}\]"  # Abseil
    r"|[\w.]{1,80}:[\w<>]{1,80}:\d{1,7} -"  # Loguru
    r"|(?:DEBUG|INFO|WARN(?:ING)?|ERROR|CRITICAL|FATAL)\b(?::[\w.]{1,80}:|:| -)?"
    r"|\[(?!['\"])[^\[\]]{1,100}\]:?(?= |$|\[)"  # [rank0]:, [worker-2]; not a list of messages
    r"|\{[\w.]{1,60}:\d{1,7}\}"  # Airflow
    r"|\([^()]{0,60}pid=[^()]{1,60}\)"  # Ray
    r"|[\w.-]{1,60} {1,20}\|(?= |$)"  # Docker Compose
    r"|[\w./-]{1,60}\[[\w.]{1,20}\]:"  # syslog
    r") ?",
    re.ASCII,
)
_MOST_PREFIXES = 12

_PYTHON_FRAME = re.compile(
    r'File "([^"]{1,400})", line (\d{1,7})(?:,? in ([\w<>.]{1,200}))?', re.ASCII
)
# IPython, Rich and pytest: `File a.py:3, in f(x)`, `a.py in f(x)`, `a.py:3 in f`, `a.py:3: in f`.
_OTHER_FRAME = re.compile(
    r"(?:File (.{1,400}?\.py)|([^ ]{1,400}\.py))(?::(\d{1,7}))?(?:\]\([^ ]{1,600}\))?[,:]?"
    r" in ([\w<>.]{1,200})(?:\(.*)?$",
    re.ASCII,
)
# A warning's place, or the line with which pytest ends a traceback.
_PLACE = re.compile(r"((?:[A-Z]:)?[^:]{1,400}\.py):(\d{1,7}): ?(?=[A-Z]\w{0,80}(:|$))", re.ASCII)
_INSTALLED = re.compile(r"(?:site|dist)-packages[/\\]+(\w+)", re.ASCII)
_NOTEBOOK_CELL = re.compile(r"(?:Cell|Input) In ?\[|<ipython-input-")

_JSON_START = re.compile(r'[\[{ ]*"')
_NOT_JSON = re.compile(r"[^\[\]{},: 0-9.+eE-]")
_JSON_WORD = re.compile(r"true|false|null")
_JSON_TOKEN = re.compile(r'\\.|"')
_ESCAPED_TRACEBACK = re.compile(r'\\n {1,8}File \\?"')
_CLASS_KEYS = frozenset({"ename", "exc_type", "errorType"})
_DJANGO_PAGE = re.compile(
    r"Exception Type: +(\w{1,80})[^\n]{0,400}\n *Exception Value:|\n([A-Z]\w{1,80}) at /[^ \n]*",
    re.ASCII,
)


@dataclass(slots=True)
class Frame:
    """A place in a traceback. What the paste does not say is empty or 0."""

    file: str
    line: int
    function: str
    #: The installed package that the file belongs to.
    package: str = ""


@dataclass(slots=True)
class Line:
    raw: str
    #: The end of the line: what is left without prefixes, indentation and frames.
    body: str
    indent: int
    frames: list[Frame]
    #: Whether it is a frame of a traceback whose class is yet to come.
    traces: bool = False
    #: Whether pytest marks it with an ``E``.
    failed: bool = False
    ends_pytest: bool = False


def file_key(path: str) -> str:
    """A file with its folder, which is the same wherever a package is installed."""
    return "/".join([part for part in path.replace("\\", "/").split("/") if part][-2:])


def read_lines(paste: str) -> Iterator[Line]:
    text = "\n".join(_decoded(normalize(paste).split("\n")))
    for raw in _DJANGO_PAGE.sub(r"\n\1\2:", f"\n{text}").split("\n"):
        if raw := raw.rstrip():
            yield _read_line(raw)


def _decoded(lines: list[str]) -> Iterator[str]:
    """Put the strings that lines of JSON hold in the place of those lines."""
    class_name = ""
    for line in lines:
        strings = _json_strings(line) if _JSON_START.match(line) else None
        if strings is None:
            yield unescape(line) if _ESCAPED_TRACEBACK.search(line) else line
        for key, value in strings or ():
            if key in _CLASS_KEYS:
                class_name = f"{value}: "
            else:
                yield class_name + value
                class_name = ""


def _json_strings(line: str) -> list[tuple[str, str]] | None:
    """Each string with its key, if the line is JSON. No parser would do: it is seldom whole."""
    quotes = [token.start() for token in _JSON_TOKEN.finditer(line) if token[0] == '"']
    quotes += [len(line), len(line)]
    strings, key = [], ""
    for number in range(0, len(quotes) - 2, 2):
        start, end, following = quotes[number : number + 3]
        string, after = line[start + 1 : end], line[end + 1 : following]
        if _NOT_JSON.search(_JSON_WORD.sub("", after)):
            return None
        if after.lstrip().startswith(":"):
            key = string
        else:
            strings.append((key, unescape(string)))
            key = ""
    return strings


def _read_line(raw: str) -> Line:
    at, failed = 0, False
    for _ in range(_MOST_PREFIXES):
        if not (prefix := _PREFIX.match(raw, at)):
            break
        at, failed = prefix.end(), failed or prefix[0].strip() == "E"
    body = raw[at:].lstrip()
    line = Line(raw, body, len(raw) - at - len(body), [], failed=failed)
    # A search box joins all the lines of a traceback, so one line can hold many frames.
    if frames := list(_PYTHON_FRAME.finditer(body)):
        line.frames = [_frame(frame[1], frame[2], frame[3]) for frame in frames]
        line.body, line.indent, line.traces = body[frames[-1].end() :].lstrip(), 2, True
    elif " in " in body and (frame := _OTHER_FRAME.match(body)):
        line.frames = [_frame(frame[1] or frame[2], frame[3], frame[4])]
        line.body, line.traces = "", True
    elif _NOTEBOOK_CELL.match(body):
        line.frames, line.traces = [Frame("", 0, "")], True
    elif ".py:" in body and (place := _PLACE.match(body)):
        line.frames = [_frame(place[1], place[2], None)]
        line.ends_pytest = not place[3]
        line.body = "" if line.ends_pytest else body[place.end() :]
    return line


def _frame(path: str, line: str | None, function: str | None) -> Frame:
    package = _INSTALLED.search(path)
    function = (function or "").rpartition(".")[2]
    return Frame(file_key(path), int(line or 0), function, package[1] if package else "")
