// Whether what was found is enough for a match, and how good a one.
"use strict";

{
  const TELLING = 20;
  const RAGGED = 6;
  const [GUESS, CLOSE, EXACT, PLACED] = [1, 2, 3, 4];

  const verdict = (grade, score, late = false) => grade && { grade, score, late };
  const isBacked = (evidence) => evidence.inFile || evidence.ownClass || evidence.coded;

  function judgeFit(wording, fit, evidence) {
    const [fixed, late] = [wording.fixed, fit.text.late(fit.start)];
    if ((late || !fit.text.headed) && fit.lines > 3 + Math.floor(fixed / 6)) return null;
    const score = 10 * (fixed + evidence.bonus - RAGGED * (2 - fit.opens - fit.closes));
    const placed = evidence.onLine || (evidence.inFunction && fit.closes);
    if (placed && !late) return verdict(PLACED, score);
    if (fixed < TELLING && late) return null;
    const grade = fixed < TELLING ? gradeOfShortFit : gradeOfLongFit;
    return verdict(grade(wording, fit, evidence), score, late);
  }

  function gradeOfLongFit(wording, fit, evidence) {
    if (wording.fixed >= 2 * TELLING || isBacked(evidence)) return EXACT;
    if (fit.opens && fit.closes) return evidence.foreign ? CLOSE : EXACT;
    return evidence.foreign ? null : CLOSE;
  }

  function gradeOfShortFit(wording, fit, evidence) {
    const [whole, words] = [fit.opens && fit.closes, wording.words.length];
    if (isBacked(evidence)) return whole ? EXACT : words > 1 ? CLOSE : null;
    if (evidence.foreign || !whole) return null;
    if (2 * wording.fixed >= fit.extent) return evidence.otherClass ? CLOSE : EXACT;
    const telling = words > 1 && wording.fixed >= 10;
    const plausible =
      telling || (4 * wording.fixed >= fit.extent && (words > 1 || fit.text.headed));
    return plausible && !(evidence.otherClass || evidence.stock) ? CLOSE : null;
  }

  function judgeLikeness(likeness, evidence) {
    if (!(isUnmistakable(likeness) || isEnough(likeness, evidence))) return null;
    const { shared, missing, cut, extra, altered, opens, late } = likeness;
    const score = 8 * shared - 3 * (missing - cut + extra) - Math.floor(cut / 2);
    return verdict(CLOSE, score + 10 * (evidence.bonus - RAGGED * !opens) - altered, late);
  }

  const isMessage = ({ words, late }) => words.text.headed && !late;

  function isUnmistakable(likeness) {
    const { shared, missing, extra } = likeness;
    const most = shared >= 2 * missing || shared >= (isMessage(likeness) ? 1 : 3) * extra;
    return shared >= 48 && most;
  }

  function isEnough(likeness, evidence) {
    const { words, pairs, shared, missing, cut, extra, opens } = likeness;
    const [count, changed] = [pairs.length, missing - cut];
    if (evidence.inFunction || evidence.coded) {
      return count >= 2 && shared >= 10 && (2 * shared >= missing || shared >= extra);
    }
    if (evidence.foreign) return false;
    if (evidence.stock || (evidence.otherClass && !evidence.inFile)) {
      return shared >= Math.max(evidence.stock ? 40 : 32, 2 * (missing + extra));
    }
    if (!words.text.headed && count === words.spans.length) return shared >= 8;
    if (isBacked(evidence) && isMessage(likeness) && count >= 3 && shared >= 14) {
      return shared >= Math.max(missing, extra) || (shared >= 24 && 2 * shared >= missing);
    }
    const least = evidence.sameClass && isMessage(likeness) && opens ? 16 : 24;
    const reworded = shared >= 2 * missing && shared >= 2 * extra;
    const cutShort = shared >= 4 * changed && shared >= 3 * extra && (shared >= 24 || !extra);
    return count >= 3 && shared >= least && (reworded || cutShort);
  }

  function judgeSilence(wording, fits, evidence, rare) {
    const { coded, onlyCode, otherClass, ownClass, onLine, inFunction, bonus } = evidence;
    const blank = wording.vague && fits;
    if (coded) return verdict(blank || onlyCode ? EXACT : CLOSE, 20 * TELLING);
    if (otherClass) return null;
    if (blank && (onLine || (inFunction && ownClass))) return verdict(EXACT, 10 * TELLING);
    if (onLine || (blank && inFunction)) return verdict(GUESS, 10 * TELLING);
    if (ownClass && (rare || inFunction || blank))
      return verdict(GUESS, 10 * Math.floor(bonus / 4));
    return null;
  }

  Object.assign(errorCatalog, { EXACT, GUESS, PLACED, judgeFit, judgeLikeness, judgeSilence });
}
