// Text in the one form in which templates and pastes are compared.
"use strict";

{
  const { joined } = errorCatalog;

  const COLOUR = joined(
    "g",
    /\x1b\[[0-9;?]{0,40}[A-Za-z]|\x1b\]8;[^\x07\x1b\n]{0,2000}(?:\x07|\x1b\\)/,
    /|(?:[\ufffd\u241b\u2190]|\^\[|\\x1b|\\033|\\u001[bB])\[[0-9;]{0,40}m/,
    /|\[(?:[01]|0[01]|[349][0-9])(?:;[0-9]{1,3}){0,6}m(?![a-z]?\])/,
  );
  const BLANK = /[\x00-\x09\x0b-\x1f\xa0\u1680\u2000-\u200b\u202f\u205f\u2500-\u257f\u3000\ufeff]/g;
  const ESCAPED = { n: "\n", r: "", t: " " };
  const WORD = /[0-9A-Za-z\xc0-\u1fff]+|[\u3040-\ud7ff]/g;

  function normalize(text) {
    return text
      .replace(COLOUR, "")
      .replace(/\r\n?|[\x85\u2028\u2029]/g, "\n")
      .replace(BLANK, " ")
      .replace(/[\u2018\u2019]/g, "'")
      .replace(/[\u201c\u201d]/g, '"');
  }

  function unescape(text) {
    const plain = (_, name) =>
      name.length > 1 ? String.fromCharCode(parseInt(name.slice(1), 16)) : (ESCAPED[name] ?? name);
    return normalize(text.replace(/\\(u[0-9a-fA-F]{4}|[nrt"'\\/])/g, plain));
  }

  const findWords = (text) => text.match(WORD) ?? [];
  const wordsOf = (text) => findWords(text).map((word) => word.toLowerCase());
  const pairsOf = (words) => words.slice(1).map((word, number) => `${words[number]} ${word}`);

  function splitsWord(text, at) {
    return at > 0 && findWords(text.slice(at - 1, at + 1))[0]?.length === 2;
  }

  class Text {
    constructor(lines, headed) {
      const squeezed = lines.map((line) => line.replace(/[ \n]+/g, " ").trim()).filter(Boolean);
      this.lined = ["", ...squeezed, ""].join("\n");
      this.flat = this.lined.replaceAll("\n", " ");
      this.headed = headed;
    }

    late(at, afterValue = false) {
      return this.headed && this.lineStart(at) > (afterValue ? 120 : 1);
    }

    lineStart(at) {
      return this.lined.lastIndexOf("\n", at) + 1;
    }

    lineEnd(at) {
      return this.lined.indexOf("\n", Math.min(at, this.lined.length - 1));
    }

    breaks(start, end) {
      return this.lined.slice(start, end).split("\n").length - 1;
    }
  }

  Object.assign(errorCatalog, { Text, WORD, findWords, normalize, pairsOf, splitsWord });
  Object.assign(errorCatalog, { unescape, wordsOf });
}
