// The few wordings of a large catalog that are worth laying over a text.
"use strict";

{
  const { bitLength, file } = errorCatalog;

  class Shortlist {
    having = new Map();
    needing = new Map();

    constructor(wordings) {
      this.count = wordings.length;
      wordings.forEach(({ words }, number) => {
        for (const word of new Set(words)) file(this.having, word, number);
      });
      wordings.forEach((wording, number) => {
        if (!wording.vague)
          file(this.needing, this.byRarity(wording.wholeWords())[0] ?? "", number);
      });
    }

    byRarity(words) {
      return words.sort((a, b) => this.having.get(a).length - this.having.get(b).length);
    }

    fitting(words) {
      return ["", ...words].flatMap((word) => this.needing.get(word) ?? []);
    }

    similar(words) {
      const votes = new Map();
      let cast = 0;
      for (const word of this.byRarity([...words].filter((each) => this.having.has(each)))) {
        if (cast > 3000) break;
        const having = this.having.get(word);
        const weight = bitLength(Math.floor(this.count / having.length));
        for (const number of having) votes.set(number, (votes.get(number) ?? 0) + weight);
        cast += having.length;
      }
      return [...votes.keys()].sort((a, b) => votes.get(b) - votes.get(a) || a - b).slice(0, 24);
    }
  }

  Object.assign(errorCatalog, { Shortlist });
}
