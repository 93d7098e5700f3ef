// Ranking the entries of a catalog for a paste.
"use strict";

{
  const {
    EXACT,
    Facts,
    GUESS,
    PLACED,
    Shortlist,
    Text,
    Witness,
    Wording,
    Words,
    ascending,
    findFit,
    findLikeness,
    judgeFit,
    judgeLikeness,
    judgeSilence,
    otherReadings,
    pairsOf,
    readPaste,
    wordsOf,
  } = errorCatalog;

  class Matcher {
    /** @param {Entry[]} entries */
    constructor(entries) {
      this.entries = entries;
      this.wordings = entries.map((entry, number) => new Wording(entry.parts, number));
      entries.forEach((entry, number) => {
        for (const [place, { parts }] of entry.former.entries()) {
          if (parts) this.wordings.push(new Wording(parts, number, place));
        }
      });
      this.shortlist = new Shortlist(this.wordings);
      this.facts = new Facts(entries);
    }

    /** @param {string} paste @returns {Match[]} */
    find(paste, limit = 5) {
      const reports = readPaste(paste, this.facts.classes);
      const [best, guesses, others] = [new Map(), [], []];
      for (const [number, report] of reports.entries()) {
        const ranked = this.rank(report, number < 8 && (report.className || !reports[0].traced));
        const [first] = ranked;
        if (!first) continue;
        if (ranked.some(({ wording }) => best.has(wording.entry))) {
          if (best.get(first.wording.entry)?.grade < first.grade)
            best.set(first.wording.entry, first);
          continue;
        }
        if (first.grade === GUESS) guesses.push(first);
        else best.set(first.wording.entry, first);
        others.push(...ranked.slice(1, 2 * limit));
        if (best.size >= limit) break;
      }
      for (const candidate of [...guesses, ...others]) {
        if (!best.has(candidate.wording.entry)) best.set(candidate.wording.entry, candidate);
      }
      return [...best.values()].slice(0, limit).map((candidate) => this.match(candidate));
    }

    rank(report, thorough) {
      const witness = new Witness(this.facts, report);
      const text = new Text(report.lines, Boolean(report.className));
      let candidates = [...this.fitting(text, witness)];
      if (!thorough) candidates = candidates.filter(({ grade }) => grade >= EXACT);
      else {
        for (const reading of otherReadings(report, text)) {
          const found = [...this.fitting(reading, witness)];
          candidates = candidates.concat(found.filter((c) => isWithin(c, text, report.className)));
        }
        if (!candidates.some(isConclusive)) {
          const [done, suspects] = [new Set(candidates.map((c) => c.wording)), witness.suspects()];
          const similar = this.similar(text, witness, suspects, done);
          candidates = [...candidates, ...similar, ...this.silent(text, witness, suspects)];
        }
      }
      return candidates.length ? withRivals(candidates.sort((a, b) => this.order(a, b))) : [];
    }

    *fitting(text, witness) {
      const words = wordsOf(text.flat);
      const pairs = words.length > 1000 && new Set(pairsOf(words));
      for (const number of this.shortlist.fitting(new Set(words))) {
        const wording = this.wordings[number];
        if (pairs && !wording.pairs().every((pair) => pairs.has(pair))) continue;
        const found = findFit(wording, text);
        const evidence = found && witness.weigh(wording.entry);
        const judged = found && judgeFit(wording, found, evidence);
        if (judged) yield { ...judged, wording, bonus: evidence.bonus, found };
      }
    }

    *similar(text, witness, suspects, done) {
      const words = new Words(text);
      for (const number of ascending([
        ...this.shortlist.similar(words.places.keys()),
        ...suspects,
      ])) {
        const wording = this.wordings[number];
        const found = !done.has(wording) && findLikeness(wording, words);
        const evidence = found && witness.weigh(wording.entry);
        const judged = found && judgeLikeness(found, evidence);
        if (judged) yield { ...judged, wording, bonus: evidence.bonus, found };
      }
    }

    *silent(text, witness, suspects) {
      const ofClass = this.facts.classes.get(witness.report.className) ?? [];
      const rare = ofClass.length <= 3;
      for (const number of ascending([...suspects, ...ofClass.slice(0, 200)])) {
        const wording = this.wordings[number];
        if (!(wording.vague || rare || suspects.has(number))) continue;
        const found = wording.vague ? findFit(wording, text) : null;
        const evidence = witness.weigh(number);
        const judged = judgeSilence(wording, found || !wording.anchors.length, evidence, rare);
        if (judged) yield { ...judged, wording, bonus: evidence.bonus, found };
      }
    }

    order(a, b) {
      const removed = ({ wording }) => Boolean(this.entries[wording.entry].removedIn);
      return (
        (b.grade === PLACED) - (a.grade === PLACED) ||
        (a.grade === GUESS) - (b.grade === GUESS) ||
        a.late - b.late ||
        b.score - a.score ||
        b.grade - a.grade ||
        b.bonus - a.bonus ||
        removed(a) - removed(b) ||
        a.wording.former - b.wording.former ||
        a.wording.entry - b.wording.entry
      );
    }

    match({ wording, grade, found }) {
      const entry = this.entries[wording.entry];
      const values = found?.values(wording) ?? [];
      return {
        entry,
        confidence: grade >= EXACT ? "exact" : "close",
        values: values.length ? values : Array(wording.pieces.length - 1).fill(null),
        former: entry.former[wording.former] ?? null,
      };
    }
  }

  function isWithin({ found, wording }, text, className) {
    const begins = found.text.breaks(0, found.start) < text.breaks(0) + text.headed;
    return begins && wording.fixed > className.length + 4;
  }

  function isConclusive({ grade, found, wording }) {
    if (grade !== EXACT) return grade === PLACED;
    return found.start === 1 && 4 * wording.fixed >= 3 * found.text.flat.length;
  }

  function withRivals([best, ...rest]) {
    const rivals = rest.filter((c) => c.grade >= best.grade && 4 * c.score >= 3 * best.score);
    const within = (c) => c.grade === EXACT && c.wording.fixed > best.wording.fixed;
    const quoted = best.grade === PLACED ? rest.filter(within).slice(0, 1) : [];
    return [best, ...rivals, ...quoted];
  }

  Object.assign(errorCatalog, { Matcher });
}
