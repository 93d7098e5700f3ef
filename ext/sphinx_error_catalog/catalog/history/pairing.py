"""Tell which errors of one release became which errors of the next.

A wrong pair sends readers to the explanation of another error, while a missed one only leaves a
page that says "removed". So a pair needs evidence of its own, and no rival on either side.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Hashable, Iterator, Mapping
from dataclasses import dataclass
from itertools import product

from sphinx_error_catalog.catalog.history.model import Name, Wording
from sphinx_error_catalog.catalog.history.words import Words, compare, overlap

Snapshot = Mapping[Name, Wording]
Pairs = dict[Name, Name]

_MARGIN = 0.1
_MOST_PAIRS = 100_000


@dataclass(frozen=True, slots=True)
class _Side:
    wording: Wording
    words: Words


def pair(before: Snapshot, after: Snapshot, known: Mapping[Name, Name] | None = None) -> Pairs:
    """Map each wording that only *after* has to the one that it replaces, where that is sure."""
    pairs = dict(known or {})
    taken = set(pairs.values())
    gone = _sides(before, before.keys() - after.keys() - taken)
    come = _sides(after, after.keys() - before.keys() - pairs.keys())
    scores = {
        (old, new): score
        for old, new in _candidates(gone, come)
        if (score := _score(gone[old], come[new]))
    }
    return pairs | _unrivalled(scores)


def _sides(snapshot: Snapshot, names: set[Name]) -> dict[Name, _Side]:
    return {name: _Side(snapshot[name], Words.of(snapshot[name].template)) for name in names}


def _candidates(gone: dict[Name, _Side], come: dict[Name, _Side]) -> set[tuple[Name, Name]]:
    groups: defaultdict[Hashable, tuple[list[Name], list[Name]]] = defaultdict(lambda: ([], []))
    for number, sides in enumerate((gone, come)):
        for name, side in sides.items():
            for trait in _traits(side):
                groups[trait][number].append(name)
    return {
        candidate
        for old, new in groups.values()
        if len(old) * len(new) <= _MOST_PAIRS
        for candidate in product(old, new)
    }


def _traits(side: _Side) -> Iterator[Hashable]:
    yield "words", side.words.words
    for function in side.wording.functions or ("",):
        yield "function", side.wording.file, function


def _score(old: _Side, new: _Side) -> float:
    if old.words.words and overlap(old.words, new.words) < 0.8:
        return 0
    return compare(old.words, new.words).share


def _unrivalled(scores: dict[tuple[Name, Name], float]) -> Pairs:
    by_old: defaultdict[Name, list[float]] = defaultdict(list)
    by_new: defaultdict[Name, list[float]] = defaultdict(list)
    for (old, new), score in scores.items():
        by_old[old].append(score)
        by_new[new].append(score)
    return {
        new: old
        for (old, new), score in scores.items()
        if sum(rival > score - _MARGIN for rival in by_old[old] + by_new[new]) == 2
    }
