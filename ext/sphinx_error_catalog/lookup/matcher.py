"""Ranking the entries of a catalog for a paste."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from sphinx_error_catalog.catalog.entry import Entry, Former
from sphinx_error_catalog.catalog.template import Template
from sphinx_error_catalog.lookup.evidence import weigh
from sphinx_error_catalog.lookup.exact import find_fit
from sphinx_error_catalog.lookup.paste import read_paste
from sphinx_error_catalog.lookup.shortlist import Shortlist
from sphinx_error_catalog.lookup.text import Text, restore, words_of
from sphinx_error_catalog.lookup.wording import Wording


@dataclass(frozen=True, slots=True)
class Match:
    """An entry that a paste shows."""

    entry: Entry
    confidence: Literal["exact", "close"]
    #: The value in each hole of :attr:`template`, or None where the paste does not show it.
    values: tuple[str | None, ...]
    #: The earlier wording that the paste has, if it is not the present one.
    former: Former | None = None

    @property
    def template(self) -> Template:
        return (self.former or self.entry).template


class Matcher:
    def __init__(self, entries: Iterable[Entry]) -> None:
        self._entries = list(entries)
        self._wordings = [Wording(e.template, n) for n, e in enumerate(self._entries)]
        self._shortlist = Shortlist(self._wordings)
        self._classes = {e.class_name for e in self._entries}

    def find(self, paste: str, limit: int = 5) -> list[Match]:
        matches = []
        for report in read_paste(paste, self._classes):
            text = Text(report.lines)
            found = []
            for number in self._shortlist.fitting(set(words_of(text.flat))):
                wording = self._wordings[number]
                if fit := find_fit(wording, text):
                    evidence = weigh(self._entries[wording.entry], report)
                    found.append((-wording.fixed - evidence.bonus, number, fit))
            for _, number, fit in sorted(found):
                wording = self._wordings[number]
                values = tuple(map(restore, fit.values(wording)))
                matches.append(Match(self._entries[wording.entry], "exact", values))
        return matches[:limit]
