"""The few wordings of a large catalog that are worth laying over a text."""

from __future__ import annotations

from collections.abc import Collection, Sequence

from sphinx_error_catalog.lookup.wording import Wording

_MOST_VOTES = 3000
_MOST_SIMILAR = 24


class Shortlist:
    """Wordings, known by their numbers, filed under their words."""

    def __init__(self, wordings: Sequence[Wording]) -> None:
        self._count = len(wordings)
        self._having: dict[str, list[int]] = {}
        for number, wording in enumerate(wordings):
            for word in set(wording.words):
                self._having.setdefault(word, []).append(number)
        self._needing: dict[str, list[int]] = {}
        for number, wording in enumerate(wordings):
            if not wording.vague:
                rarest = min(wording.whole_words(), key=self._frequency, default="")
                self._needing.setdefault(rarest, []).append(number)

    def _frequency(self, word: str) -> int:
        return len(self._having[word])

    def fitting(self, words: Collection[str]) -> list[int]:
        """Among these is every wording that fits a text with these words."""
        return [number for word in ("", *words) for number in self._needing.get(word, ())]

    def similar(self, words: Collection[str]) -> list[int]:
        """The wordings that share the most words, where rare words count for more."""
        votes: dict[int, int] = {}
        cast = 0
        for word in sorted((word for word in words if word in self._having), key=self._frequency):
            if cast > _MOST_VOTES:
                break
            having = self._having[word]
            weight = (self._count // len(having)).bit_length()
            for number in having:
                votes[number] = votes.get(number, 0) + weight
            cast += len(having)
        return sorted(votes, key=lambda number: (-votes[number], number))[:_MOST_SIMILAR]
