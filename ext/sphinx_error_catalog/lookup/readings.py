"""The ways in which a report's lines may be read."""

from __future__ import annotations

import re

from sphinx_error_catalog.lookup.paste import Report
from sphinx_error_catalog.lookup.text import Text, unescape

_NARROWEST_TERMINAL = 40
_MARKUP = re.compile(r"&(lt|gt|amp|quot|apos|#0?39|#x27|#34);|\\([_*`#<>()\[\]])")
_ENTITIES = {"lt": "<", "gt": ">", "amp": "&", "quot": '"', "#34": '"'}


def other_readings(report: Report, plain: Text) -> list[Text]:
    """The report with wrapping and escapes undone, and as it was pasted, where those differ."""
    repaired = Text(_unmarked(unescape(_unwrapped(report))).split("\n"), plain.headed)
    verbatim = Text(report.verbatim, plain.headed)
    return [text for text in (repaired, verbatim) if text.flat != plain.flat]


def _unmarked(text: str) -> str:
    """Undo the escapes of HTML and Markdown."""
    return _MARKUP.sub(lambda escape: escape[2] or _ENTITIES.get(escape[1], "'"), text)


def _unwrapped(report: Report) -> str:
    """Join the lines that a terminal broke at its edge, or a text wrapper after a hyphen."""
    raw = report.verbatim
    width = max(map(len, raw), default=0)
    full = {line[-20:] for line in raw if len(line) == width >= _NARROWEST_TERMINAL}
    return "".join(
        line if line.endswith("-") or line[-20:] in full else f"{line}\n" for line in report.lines
    )
