// A template, prepared for matching.
"use strict";

{
  const { normalize, pairsOf, splitsWord, wordsOf } = errorCatalog;

  class Wording {
    constructor(parts, entry, former = -1) {
      const fixedParts = parts.filter((_, number) => number % 2 === 0);
      const pieces = fixedParts.map((piece) => normalize(piece).replace(/[ \n]+/g, " "));
      pieces[0] = pieces[0].trimStart();
      pieces.push(pieces.pop().trimEnd());
      Object.assign(this, { entry, former, pieces });
      this.anchors = pieces.filter((piece) => piece.trim());
      this.fixed = pieces.reduce((sum, piece) => sum + piece.trim().length, 0);
      this.words = wordsOf(pieces.join(" "));
      this.vague = !this.words.length || (this.fixed < 6 && pieces.length > 1);
    }

    pairs() {
      return this.runs().flatMap(pairsOf);
    }

    wholeWords() {
      return this.runs().flat();
    }

    runs() {
      return this.pieces.map((piece, number) => {
        const found = wordsOf(piece);
        const start = number > 0 && splitsWord(`x${piece.slice(0, 1)}`, 1);
        const end = number < this.pieces.length - 1 && splitsWord(`${piece.slice(-1)}x`, 1);
        return found.slice(+start, found.length - end);
      });
    }
  }

  Object.assign(errorCatalog, { Wording });
}
