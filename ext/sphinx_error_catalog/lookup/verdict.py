"""Whether what was found is enough for a match, and how good a one.

A score is, roughly, ten for each character of fixed text that speaks for an entry.
"""

from __future__ import annotations

from dataclasses import dataclass
from enum import IntEnum

from sphinx_error_catalog.lookup.close import Likeness
from sphinx_error_catalog.lookup.evidence import Evidence
from sphinx_error_catalog.lookup.exact import Fit
from sphinx_error_catalog.lookup.wording import Wording

#: Fixed text of this length is seldom shared by chance; of twice this length, never.
_TELLING = 20
#: What it costs that the sentence starts before a message, or goes on after it.
_RAGGED = 6


class Grade(IntEnum):
    #: The words say nothing, but the class or the frame points here.
    GUESS = 0
    CLOSE = 1
    EXACT = 2
    #: Exact, and the traceback ends where the entry is raised.
    PLACED = 3


@dataclass(frozen=True, slots=True)
class Verdict:
    grade: Grade
    score: int
    #: Whether the words stand below the error's own message, as those of a note do.
    late: bool = False


def judge_fit(wording: Wording, fit: Fit, evidence: Evidence) -> Verdict | None:
    """Judge a wording whose fixed text is all there."""
    fixed, late = wording.fixed, fit.text.late(fit.start)
    if (late or not fit.text.headed) and fit.lines > 3 + fixed // 6:
        return None  # Scraps of unrelated lines.
    score = 10 * (fixed + evidence.bonus - _RAGGED * (2 - fit.opens - fit.closes))
    if not late and (evidence.on_line or (evidence.in_function and fit.closes)):
        return Verdict(Grade.PLACED, score)
    if fixed < _TELLING and late:
        return None
    grade = _grade_of_short_fit if fixed < _TELLING else _grade_of_long_fit
    found = grade(wording, fit, evidence)
    return None if found is None else Verdict(found, score, late)


def _backed(evidence: Evidence) -> bool:
    return evidence.in_file or evidence.own_class or evidence.coded


def _grade_of_long_fit(wording: Wording, fit: Fit, evidence: Evidence) -> Grade | None:
    if wording.fixed >= 2 * _TELLING or _backed(evidence):
        return Grade.EXACT
    if fit.opens and fit.closes:
        return Grade.CLOSE if evidence.foreign else Grade.EXACT
    return None if evidence.foreign else Grade.CLOSE


def _grade_of_short_fit(wording: Wording, fit: Fit, evidence: Evidence) -> Grade | None:
    whole, words = fit.opens and fit.closes, len(wording.words)
    if _backed(evidence):
        return Grade.EXACT if whole else Grade.CLOSE if words > 1 else None
    if evidence.foreign or not whole:
        return None
    if 2 * wording.fixed >= fit.extent:
        return Grade.CLOSE if evidence.other_class else Grade.EXACT
    telling = words > 1 and wording.fixed >= 10
    plausible = telling or (4 * wording.fixed >= fit.extent and (words > 1 or fit.text.headed))
    return Grade.CLOSE if plausible and not (evidence.other_class or evidence.stock) else None


def judge_likeness(likeness: Likeness, evidence: Evidence) -> Verdict | None:
    """Judge a wording of which only some words are there."""
    if not (_is_unmistakable(likeness) or _is_enough(likeness, evidence)):
        return None
    changed = likeness.missing - likeness.cut
    score = 8 * likeness.shared - 3 * (changed + likeness.extra) - likeness.cut // 2
    score += 10 * (evidence.bonus - _RAGGED * (not likeness.opens)) - likeness.altered
    return Verdict(Grade.CLOSE, score, likeness.late)


def _is_message(likeness: Likeness) -> bool:
    """Whether it stands where a message is known to start, rather than in a reader's prose."""
    return likeness.words.text.headed and not likeness.late


def _is_unmistakable(likeness: Likeness) -> bool:
    """Whether so much is shared that it makes no difference what speaks against the entry."""
    shared, missing, extra = likeness.shared, likeness.missing, likeness.extra
    most = shared >= 2 * missing or shared >= (1 if _is_message(likeness) else 3) * extra
    return shared >= 48 and most


def _is_enough(likeness: Likeness, evidence: Evidence) -> bool:
    count, shared, extra = len(likeness.pairs), likeness.shared, likeness.extra
    missing, changed = likeness.missing, likeness.missing - likeness.cut
    if evidence.in_function or evidence.coded:
        return count >= 2 and shared >= 10 and (2 * shared >= missing or shared >= extra)
    if evidence.foreign:
        return False
    # Classes change between releases, and an error may be raised again as another.
    if evidence.stock or (evidence.other_class and not evidence.in_file):
        return shared >= max(40 if evidence.stock else 32, 2 * (missing + extra))
    if not likeness.words.text.headed and count == len(likeness.words.spans):
        return shared >= 8  # Words typed from memory.
    if _backed(evidence) and _is_message(likeness) and count >= 3 and shared >= 14:
        return shared >= max(missing, extra) or (shared >= 24 and 2 * shared >= missing)
    least = 16 if evidence.same_class and _is_message(likeness) and likeness.opens else 24
    reworded = shared >= 2 * missing and shared >= 2 * extra
    cut_short = shared >= 4 * changed and shared >= 3 * extra and (shared >= 24 or not extra)
    return count >= 3 and shared >= least and (reworded or cut_short)


def judge_silence(wording: Wording, fits: bool, evidence: Evidence, rare: bool) -> Verdict | None:
    """Judge an entry whose words say nothing: it has none, or they are not in the paste.

    *rare* is whether few entries have its class.
    """
    blank = wording.vague and fits
    if evidence.coded:
        return Verdict(Grade.EXACT if blank or evidence.only_code else Grade.CLOSE, 20 * _TELLING)
    if evidence.other_class:
        return None
    if blank and (evidence.on_line or (evidence.in_function and evidence.own_class)):
        return Verdict(Grade.EXACT, 10 * _TELLING)
    if evidence.on_line or (blank and evidence.in_function):
        return Verdict(Grade.GUESS, 10 * _TELLING)
    if evidence.own_class and (rare or evidence.in_function or blank):
        return Verdict(Grade.GUESS, 10 * (evidence.bonus // 4))
    return None
