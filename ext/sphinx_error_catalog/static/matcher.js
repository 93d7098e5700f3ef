// From a pasted text to the entries that it shows.
//
// This is the package's `lookup` folder in JavaScript, a section for each module, with the same
// names. The reasons stand there. Change both: shared test vectors hold them to the same answers.
"use strict";

/**
 * @typedef {{file: string, function: string, line: number, endLine: number}} Site
 * @typedef {{parts: string[] | false, code: string | null, releases: string[]}} Former
 * @typedef {object} Entry
 * @property {string[]} parts Fixed text and holes in turn, with fixed text first and last.
 * @property {string} address Relative to the site's root.
 * @property {string[]} classes
 * @property {string} severity
 * @property {string[]} tags
 * @property {string} code
 * @property {string} removedIn
 * @property {Former[]} former
 * @property {Site[]} sites
 * @typedef {object} Match
 * @property {Entry} entry
 * @property {"exact" | "close"} confidence
 * @property {(string | null)[]} values
 * @property {Former | null} former
 */

globalThis.errorCatalog = (() => {
  const lastName = (dotted) => dotted.slice(dotted.lastIndexOf(".") + 1);
  const bitLength = (number) => 32 - Math.clz32(number);
  const ascending = (numbers) => [...new Set(numbers)].sort((a, b) => a - b);
  const floor = Math.floor;

  /** The last place where `part` stands wholly before `end`. */
  function findBefore(text, part, end) {
    return end < part.length ? -1 : text.lastIndexOf(part, end - part.length);
  }

  function file(map, key, value) {
    if (map.has(key)) map.get(key).push(value);
    else map.set(key, [value]);
  }

  /** Join patterns that are written one to a line. */
  function joined(flags, ...patterns) {
    return new RegExp(patterns.map((pattern) => pattern.source ?? pattern).join(""), flags);
  }

  // index.py

  /** @returns {Entry[]} */
  function readIndex(index) {
    const name = (number) => index.names[number];
    let site = 0;
    let line = 0;
    const nextSite = () => {
      line += index.lineSteps[site];
      const endLine = line + index.lineSpans[site];
      return { file: name(index.files[site]), function: index.functions[site++], line, endLine };
    };
    return index.wordings.map((parts, number) => ({
      parts,
      address: index.addresses[number].replace("*", () => slugify(parts.join(""))),
      classes: index.classes[number].map(name),
      severity: name(index.severities[number]),
      tags: index.tags[number].map(name),
      code: index.codes[number],
      removedIn: index.removals[number],
      former: index.formers[number].map(([parts, code, releases]) => ({ parts, code, releases })),
      sites: Array.from({ length: index.siteCounts[number] }, nextSite),
    }));
  }

  function slugify(text) {
    const dashed = text.slice(0, 50).toLowerCase().replace(/[^a-z0-9]+/g, "-");
    return dashed.replace(/^-|-$/g, "") || "error";
  }

  // text.py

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

  // holes.py

  function split(pieces, message) {
    if (pieces.length === 1) return message === pieces[0] ? [] : null;
    let at = pieces[0].length;
    const end = message.length - pieces.at(-1).length;
    if (at > end || !message.startsWith(pieces[0]) || !message.endsWith(pieces.at(-1))) return null;
    const latest = [end];
    for (const piece of pieces.slice(1, -1).reverse()) {
      latest.push(findBefore(message, piece, latest.at(-1)));
      if (latest.at(-1) < at) return null;
    }
    const values = [];
    for (const piece of pieces.slice(1, -1)) {
      const found = endOfValue(message, at, piece, latest.pop());
      values.push(message.slice(at, found));
      at = found + piece.length;
    }
    return [...values, message.slice(at, end)];
  }

  function endOfValue(message, start, piece, latest) {
    const first = message.indexOf(piece, start);
    let [depth, at, found] = [0, start, first];
    for (let tries = 0; tries < 32; tries++) {
      depth += openBrackets(message.slice(at, found));
      if (depth <= 0) return found;
      [at, found] = [found, message.indexOf(piece, found + 1)];
      if (found <= at || found > latest) break;
    }
    return first;
  }

  function openBrackets(text) {
    return (text.match(/[([{]/g)?.length ?? 0) - (text.match(/[)\]}]/g)?.length ?? 0);
  }

  // wording.py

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

    wholeWords() {
      return this.pieces.flatMap((piece, number) => {
        const found = wordsOf(piece);
        const start = number > 0 && splitsWord(`x${piece.slice(0, 1)}`, 1);
        const end = number < this.pieces.length - 1 && splitsWord(`${piece.slice(-1)}x`, 1);
        return found.slice(+start, found.length - end);
      });
    }
  }

  // lines.py

  const PREFIX = joined(
    "y",
    " {0,40}(?:",
    />(?!>> )|\|/,
    /|E(?=  |$)/,
    /|\d{4}[-/]\d\d[-/]\d\dT?|\d\d:\d\d:\d\d(?:[.,]\d{1,9})?(?:Z|[+-]\d\d:?\d\d)?:?/,
    /|(?:DEBUG|INFO|WARN(?:ING)?|ERROR|CRITICAL|FATAL)\b(?::[\w.]{1,80}:|:| -)?/,
    /|\[[^[\]]{1,100}\]:?(?= |$|\[)/,
    /|\{[\w.]{1,60}:\d{1,7}\}/,
    /|\([^()]{0,60}pid=[^()]{1,60}\)/,
    /|[\w.-]{1,60} {1,20}\|(?= |$)/,
    /|[\w./-]{1,60}\[[\w.]{1,20}\]:/,
    ") ?",
  );
  const PYTHON_FRAME = /File "([^"]{1,400})", line (\d{1,7})(?:,? in ([\w<>.]{1,200}))?/g;
  const OTHER_FRAME = joined(
    "",
    /^(?:File (.{1,400}?\.py)|([^ ]{1,400}\.py))(?::(\d{1,7}))?(?:\]\([^ ]{1,600}\))?[,:]?/,
    / in ([\w<>.]{1,200})(?:\(.*)?$/,
  );
  const PLACE = /^((?:[A-Z]:)?[^:]{1,400}\.py):(\d{1,7}): ?(?=[A-Z]\w{0,80}(:|$))/;
  const CLASS_KEYS = ["ename", "exc_type", "errorType"];
  const DJANGO_PAGE =
    /Exception Type: +(\w{1,80})[^\n]{0,400}\n *Exception Value:|\n([A-Z]\w{1,80}) at \/[^ \n]*/g;

  function fileKey(path) {
    return path.split(/[/\\]/).filter(Boolean).slice(-2).join("/");
  }

  function readLines(paste) {
    const text = [...decoded(normalize(paste).split("\n"))].join("\n");
    const lines = `\n${text}`.replace(DJANGO_PAGE, "\n$1$2:").split("\n");
    return lines.map((raw) => readLine(raw.trimEnd()));
  }

  function* decoded(lines) {
    let className = "";
    for (const line of lines) {
      const strings = /^[[{ ]*"/.test(line) ? jsonStrings(line) : null;
      if (!strings) yield /\\n {1,8}File \\?"/.test(line) ? unescape(line) : line;
      for (const [key, value] of strings ?? []) {
        if (CLASS_KEYS.includes(key)) className = `${value}: `;
        else {
          yield className + value;
          className = "";
        }
      }
    }
  }

  function jsonStrings(line) {
    const tokens = [...line.matchAll(/\\.|"/g)].filter((token) => token[0] === '"');
    const quotes = [...tokens.map((token) => token.index), line.length, line.length];
    const strings = [];
    let key = "";
    for (let number = 0; number < quotes.length - 2; number += 2) {
      const [start, end, following] = quotes.slice(number, number + 3);
      const [string, after] = [line.slice(start + 1, end), line.slice(end + 1, following)];
      if (/[^[\]{},: 0-9.+eE-]/.test(after.replace(/true|false|null/g, ""))) return null;
      if (after.trimStart().startsWith(":")) key = string;
      else {
        strings.push([key, unescape(string)]);
        key = "";
      }
    }
    return strings;
  }

  function readLine(raw) {
    let [at, failed] = [0, false];
    for (let count = 0; count < 12; count++) {
      PREFIX.lastIndex = at;
      const prefix = PREFIX.exec(raw);
      if (!prefix) break;
      [at, failed] = [PREFIX.lastIndex, failed || prefix[0].trim() === "E"];
    }
    const body = raw.slice(at).trimStart();
    const line = { raw, body, indent: raw.length - at - body.length, frames: [], failed };
    const all = [...body.matchAll(PYTHON_FRAME)];
    let found = all.at(-1);
    if (found) {
      const frames = all.map((each) => frameAt(each[1], each[2], each[3]));
      const rest = body.slice(found.index + found[0].length).trimStart();
      return { ...line, frames, body: rest, indent: 2, traces: true };
    }
    if (body.includes(" in ") && (found = OTHER_FRAME.exec(body))) {
      const frames = [frameAt(found[1] ?? found[2], found[3], found[4])];
      return { ...line, frames, body: "", traces: true };
    }
    if (/^(?:(?:Cell|Input) In ?\[|<ipython-input-)/.test(body)) {
      return { ...line, frames: [frameAt("")], traces: true };
    }
    if (body.includes(".py:") && (found = PLACE.exec(body))) {
      const rest = found[3] && body.slice(found[0].length);
      return { ...line, frames: [frameAt(found[1], found[2])], body: rest, endsPytest: !found[3] };
    }
    return line;
  }

  function frameAt(path, line = 0, name = "") {
    const installed = /(?:site|dist)-packages[/\\]+(\w+)/.exec(path)?.[1] ?? "";
    return { file: fileKey(path), line: Number(line), function: lastName(name), installed };
  }

  // paste.py

  const PASTE_LIMIT = 2_000_000;
  const NAME = joined(
    "g",
    /(?<![\w./\\-])((?:(?:\w{1,60}|<locals>)\.){0,12})([A-Za-z_]\w{0,80})/,
    /(?:\*\*|`)?(?::(?: |$)|$)/,
  );
  const CLASS_ENDING = /(?:Error|Exception|Warning|Interrupt|[a-z]Exit|ExceptionGroup)$/;
  const CLASS_LIKE = /^_?[A-Z][A-Za-z0-9]*[a-z]/;
  const BEFORE_CODE = /(?:\b(?:except|raise|class|import|as) |[=(,]|\(["'])$/;
  const NUMBERED = /^(-{0,8}> ?|\u2771 {0,8})?(\d{1,6})(?: |$)/;
  const CODE = /^    |\braise [\w.]{1,80}\(|\w\(f?["']|^>>> |^(?:msg|message) = /;
  const OPENING = joined(
    "",
    /Traceback \((?:most recent call|innermost) last\)|^During handling of the above exception/,
    /|^The above exception was the direct cause/,
  );
  const REPR = /^\[?(?:'((?:[^'\\]|\\.){1,4000})'|"((?:[^"\\]|\\.){1,4000})")\]?$/;

  const zeroed = (text) => text.replace(/[0-9]/g, "0");

  function newReport(fields) {
    return { lines: [], verbatim: [], className: "", from: "", frames: [], ...fields };
  }

  function rankOf({ className, traced }) {
    if (!className) return 3;
    return traced ? 0 : className.endsWith("Warning") ? 2 : 1;
  }

  function readPaste(paste, classes) {
    const reader = new Reader(classes);
    for (const line of readLines(paste.slice(-PASTE_LIMIT))) reader.read(line);
    return reader.finish().reverse().sort((a, b) => rankOf(a) - rankOf(b));
  }

  class Reader {
    reports = [];
    current = null;
    running = [];
    prefix = "";
    trace = null;

    constructor(classes) {
      this.classes = classes;
    }

    read(line) {
      if (line.endsPytest && this.current?.traced) {
        this.current.frames.push(line.frames[0]);
        [this.current, this.running] = [null, []];
        return;
      }
      if (line.traces || OPENING.test(line.body)) {
        this.trace ??= newReport();
        for (const frame of line.frames) this.trace.frames.push(frame);
        [this.current, this.running] = [null, []];
      }
      const numbered = this.trace && NUMBERED.exec(line.body);
      if (numbered) {
        const frame = this.trace.frames.at(-1);
        if (numbered[1] && frame) frame.line ||= Number(numbered[2]);
        this.trace.lines.push(line.body.slice(numbered[0].length));
        return;
      }
      for (const report of this.running) report.verbatim.push(line.raw);
      const name = this.classIn(line);
      if (name) this.begin(line, name);
      else if (this.trace) this.trace.lines.push(line.body);
      else if (line.raw) this.goOn(line);
    }

    classIn({ body, indent, failed }) {
      for (const name of body.matchAll(NAME)) {
        const opens = name.index === 0;
        if (!opens && (!/[: ]$/.test(name[0]) || (this.trace && indent >= 4))) continue;
        if (BEFORE_CODE.test(body.slice(Math.max(0, name.index - 8), name.index))) continue;
        if (this.classes.has(name[2]) || CLASS_ENDING.test(name[2])) return name;
        const endsTrace = failed || (this.trace?.frames.length && indent < 2);
        if (opens && (endsTrace || name[1]) && CLASS_LIKE.test(name[2])) return name;
      }
      return null;
    }

    begin(line, name) {
      this.current = newReport({
        lines: [unquoted(line.body.slice(name.index + name[0].length))],
        verbatim: [line.raw],
        className: name[2],
        from: name[1].split(".")[0],
        frames: this.trace?.frames ?? line.frames,
        traced: Boolean(this.trace) || (line.failed && !this.current?.traced),
        indented: line.indent >= 4 && !line.failed,
      });
      this.reports.push(this.current);
      this.running = [...this.running.slice(-3), this.current];
      const before = line.raw.slice(0, line.raw.length - line.body.length + name.index);
      this.prefix = zeroed(before).trimEnd();
      this.trace = null;
    }

    goOn({ raw, body, indent }) {
      if (!this.current) {
        [this.current, this.prefix] = [newReport({ verbatim: [raw] }), ""];
        this.reports.push(this.current);
        this.running = [this.current];
      }
      const size = this.prefix.length;
      if (size > raw.length - body.length && zeroed(raw.slice(0, size)) === this.prefix) {
        this.current.lines.push(raw.slice(size));
      } else if (!body.startsWith("```")) this.current.lines.push(" ".repeat(indent) + body);
    }

    finish() {
      const reports = this.trace ? [...this.reports, this.trace] : this.reports;
      if (!reports.some((report) => report.traced)) return reports;
      for (const report of reports.filter(({ className }) => !className)) {
        report.lines = report.lines.filter((line) => !CODE.test(line));
        report.verbatim = [];
      }
      return reports.filter((report) => report.traced || !report.indented);
    }
  }

  function unquoted(message) {
    const quoted = REPR.exec(message);
    return quoted ? unescape(quoted[1] ?? quoted[2]) : message;
  }

  // readings.py

  function otherReadings(report, plain) {
    const repaired = new Text(unescape(unwrapped(report)).split("\n"), plain.headed);
    const verbatim = new Text(report.verbatim, plain.headed);
    return [repaired, verbatim].filter((text) => text.flat !== plain.flat);
  }

  function unwrapped({ lines, verbatim }) {
    const width = verbatim.reduce((most, line) => Math.max(most, line.length), 40);
    const full = new Set(verbatim.filter((raw) => raw.length === width).map((raw) => raw.slice(-20)));
    const runsOn = (line) => line.endsWith("-") || full.has(line.slice(-20));
    return lines.map((line) => (runsOn(line) ? line : `${line}\n`)).join("");
  }

  // exact.py

  class Fit {
    constructor(text, start, end) {
      Object.assign(this, { text, start, end });
      this.opens = !/[\w,] $|\w[.-]$/.test(text.lined.slice(Math.max(0, start - 2), start));
      this.closes = !/^[^.!?](?:,? \w|[._-]\w)/.test(text.lined.slice(end - 1, end + 3));
    }

    get lines() {
      return this.text.breaks(this.start, this.end) + 1;
    }

    get extent() {
      return this.text.lineEnd(this.end) - this.text.lineStart(this.start);
    }

    values({ pieces }) {
      const message = this.text.flat.slice(this.start, this.end);
      const trimmed = pieces.map((piece) => piece.trim());
      return (split(pieces, message) ?? split(trimmed, message) ?? []).map((value) => value.trim());
    }
  }

  function findFit(wording, text) {
    if (!wording.anchors.length) {
      return text.flat.length > 1 ? new Fit(text, 1, endOfLastValue(text, 1)) : null;
    }
    let [first, at] = [null, 0];
    for (let tries = 0; tries < 6; tries++) {
      const span = spanOf(wording.anchors, text, at);
      if (!span) break;
      at = span[0] + 1;
      const fit = widen(wording, text, ...span);
      if (fit?.opens && fit.closes) return fit;
      first ??= fit;
    }
    return first;
  }

  function spanOf(anchors, text, at) {
    let [start, found] = [-1, 0];
    for (const anchor of anchors) {
      found = text.flat.indexOf(anchor, at);
      if (found < 0) return null;
      if (start < 0) start = found;
      at = found + anchor.trimEnd().length;
    }
    if (start > 1) {
      for (const anchor of anchors.slice(0, -1).reverse()) {
        found = findBefore(text.flat, anchor, found + anchor.length - anchor.trimEnd().length);
      }
      start = text.flat.indexOf(anchors[0], Math.max(start, text.lineStart(found) - 1));
    }
    return [start, at];
  }

  function widen({ pieces }, text, start, end) {
    if (!pieces[0]) {
      start = text.headed && !text.late(start, true) ? 1 : text.lineStart(Math.max(start - 1, 0));
    } else if (splitsWord(text.flat, start)) return null;
    if (!pieces.at(-1)) return new Fit(text, Math.max(start, 1), endOfLastValue(text, end));
    if (pieces.length > 1) end = endOfLastPiece(text, end, pieces.at(-1));
    return splitsWord(text.flat, end) ? null : new Fit(text, Math.max(start, 1), end);
  }

  function endOfLastValue(text, start) {
    const first = text.lineEnd(start + 1);
    let [end, depth] = [first, openBrackets(text.flat.slice(start, first))];
    for (let lines = 0; lines < 40; lines++) {
      if (depth <= 0) return end;
      [start, end] = [end, text.lineEnd(end + 1)];
      depth += openBrackets(text.flat.slice(start, end));
    }
    return first;
  }

  function endOfLastPiece(text, first, piece) {
    const end = text.lineEnd(first);
    if (text.flat.endsWith(piece, end)) return end;
    const sentence = text.flat.slice(first - piece.length, end).indexOf(`${piece} `);
    return first + Math.max(sentence, 0);
  }

  // close.py

  const MOST_WORDS = 120;

  const sizeOf = (words) => words.reduce((sum, word) => sum + word.length + 1, 0);

  class Words {
    spans = [];
    places = new Map();

    constructor(text) {
      this.text = text;
      for (const word of text.flat.slice(0, 20_000).matchAll(WORD)) {
        const spelling = word[0].toLowerCase();
        if (this.places.get(spelling)?.length !== 8) file(this.places, spelling, this.spans.length);
        this.spans.push([word.index, word.index + word[0].length]);
      }
    }

    size(start, end) {
      return sizeOf(findWords(this.text.flat.slice(start, Math.min(end, start + 2000))));
    }
  }

  class Likeness {
    constructor(fields) {
      Object.assign(this, fields);
    }

    values(wording) {
      const [{ text, spans }, places, gaps] = [this.words, new Map(this.pairs), gapsOf(wording)];
      return gaps.map((gap, hole) => {
        const [before, after] = [spans[places.get(gap - 1)], spans[places.get(gap)]];
        const known = (before || gap === 0) && (after || gap === wording.words.length);
        if (!known || gaps.indexOf(gap) !== gaps.lastIndexOf(gap)) return null;
        const end = after ? after[0] : text.lineEnd(before[1]);
        const lead = wording.pieces[hole].split(WORD).at(-1).trim();
        const trail = wording.pieces[hole + 1].split(WORD)[0].trim();
        let value = text.flat.slice(before ? before[1] : text.lineStart(end), end).trim();
        if (value.startsWith(lead)) value = value.slice(lead.length);
        if (value.endsWith(trail)) value = value.slice(0, value.length - trail.length);
        return value.trim() && !openBrackets(value) ? value.trim() : null;
      });
    }
  }

  function gapsOf({ pieces }) {
    let count = 0;
    return pieces.slice(0, -1).map((piece) => (count += findWords(piece).length));
  }

  function findLikeness(wording, words) {
    const [gaps, holes] = [new Set(gapsOf(wording)), []];
    for (let gap = 0; gap <= wording.words.length; gap++) {
      holes.push((holes.at(-1) ?? 0) + gaps.has(gap));
    }
    const wanted = wording.words.slice(0, MOST_WORDS);
    const pairs = bestChain(wanted, holes, words);
    if (!pairs.length) return null;
    const { text, spans } = words;
    const [[first, start], [last, end]] = [pairs[0], pairs.at(-1)];
    let extra = 0;
    if (!holes[first]) extra += words.size(text.lineStart(spans[start][0]), spans[start][0]);
    if (holes.at(-1) === holes[last]) extra += words.size(spans[end][1], text.lineEnd(spans[end][1]));
    pairs.slice(1).forEach(([nextWord, nextPlace], number) => {
      const [word, place] = pairs[number];
      if (holes[word] === holes[nextWord]) extra += words.size(spans[place][1], spans[nextPlace][0]);
    });
    const shared = sizeOf(pairs.map(([word]) => wanted[word]));
    const [missing, cut] = [sizeOf(wanted) - shared, sizeOf(wanted.slice(last + 1))];
    const late = text.late(spans[start][0], holes[first] > 0);
    return new Likeness({ words, pairs, shared, missing, cut, extra, late });
  }

  function bestChain(wanted, holes, words) {
    const links = [];
    let best = null;
    wanted.forEach((spelling, word) => {
      const earlier = links.slice(-32).reverse();
      for (const place of words.places.get(spelling) ?? []) {
        let [score, before] = [0, null];
        for (const link of earlier.filter((each) => each.place < place)) {
          let skipped = place - link.place - 1;
          if (holes[word] > holes[link.word]) skipped = floor(Math.max(0, skipped - 12) / 4);
          const gain = link.score - 2 * skipped - (word - link.word > 1);
          if (gain > score) [score, before] = [gain, link];
        }
        links.push({ word, place, score: score + spelling.length + 1, before });
        if (!best || links.at(-1).score > best.score) best = links.at(-1);
      }
    });
    const pairs = [];
    for (; best; best = best.before) pairs.push([best.word, best.place]);
    return pairs.reverse();
  }

  // shortlist.py

  class Shortlist {
    having = new Map();
    needing = new Map();

    constructor(wordings) {
      this.count = wordings.length;
      wordings.forEach(({ words }, number) => {
        for (const word of new Set(words)) file(this.having, word, number);
      });
      wordings.forEach((wording, number) => {
        if (!wording.vague) file(this.needing, this.byRarity(wording.wholeWords())[0] ?? "", number);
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
        const weight = bitLength(floor(this.count / having.length));
        for (const number of having) votes.set(number, (votes.get(number) ?? 0) + weight);
        cast += having.length;
      }
      return [...votes.keys()].sort((a, b) => votes.get(b) - votes.get(a) || a - b).slice(0, 24);
    }
  }

  // evidence.py

  const GENERAL = ["", "Error", "Exception", "Warning"];
  const TOKEN = /\w+(?:[.-]\w+){0,8}/g;
  const TELLING_CODE = /[A-Za-z][._-]?\d\d|[A-Z]{2}_[A-Z]{2}/;

  const installedPath = (path) => path.replace(/^src\//, "");

  class Facts {
    classes = new Map();
    codes = new Map();
    files = new Map();
    packages = new Set();
    keys = new Map();

    constructor(entries) {
      this.entries = entries;
      entries.forEach(({ classes, code, former, sites }, number) => {
        for (const name of new Set(classes.map(lastName))) file(this.classes, name, number);
        for (const each of new Set([code, ...former.map((old) => old.code)])) {
          if (each) file(this.codes, each, number);
        }
        for (const path of new Set(sites.map((site) => site.file))) {
          if (!this.keys.has(path)) this.addPath(path);
          file(this.files, this.keys.get(path), number);
        }
      });
    }

    addPath(path) {
      this.keys.set(path, fileKey(installedPath(path)));
      const names = installedPath(path).split(/[/\\.]/).slice(0, -1).slice(0, 2);
      for (const name of names) this.packages.add(name);
    }
  }

  class Witness {
    constructor(facts, report) {
      Object.assign(this, { facts, report });
      const packages = [report.from, ...report.frames.map((frame) => frame.installed)];
      const own = (name) => name && facts.packages.has(name);
      this.foreign = packages.some(Boolean) && facts.packages.size > 0 && !packages.some(own);
      const text = facts.codes.size ? [report.verbatim[0] ?? "", ...report.lines].join("\n") : "";
      const tokens = text.match(TOKEN) ?? [];
      const having = (codes) => new Set(codes.flatMap((code) => facts.codes.get(code) ?? []));
      const alone = report.lines.join("").trim();
      this.named = having(tokens);
      this.coded = having([alone, ...tokens.filter((token) => TELLING_CODE.test(token))]);
      this.onlyCode = having([alone]);
    }

    suspects() {
      const [{ files, entries }, frame] = [this.facts, this.report.frames.at(-1)];
      const keys = frame ? [frame.file, frame.file.split("/").pop()] : [];
      const isAt = (site) => isInside(site, frame) || distance(site, frame) === 0;
      const inFile = keys.flatMap((key) => files.get(key) ?? []);
      return new Set([...this.coded, ...inFile.filter((n) => entries[n].sites.some(isAt))]);
    }

    weigh(number) {
      const [{ classes, sites }, report] = [this.facts.entries[number], this.report];
      const same = classes.filter((name) => lastName(name) === report.className);
      let [inFile, inFunction, onLine, best] = [false, false, false, 0];
      for (const [depth, frame] of report.frames.slice(-4).reverse().entries()) {
        for (const site of sites) {
          if (!`/${frame.file}`.endsWith(`/${this.facts.keys.get(site.file)}`)) continue;
          const [inside, away] = [isInside(site, frame), distance(site, frame)];
          const nearness = frame.line ? Math.max(0, 12 - bitLength(away)) : 0;
          best = Math.max(best, floor((8 + 16 * inside + nearness) / (depth ? 2 : 1)));
          if (depth > 0) continue;
          inFile = true;
          inFunction ||= inside;
          onLine ||= away === 0 && (inside || !site.function || !frame.function);
        }
      }
      return {
        ownClass: !this.foreign && same.some((name) => name.includes(".")),
        otherClass: classes.length > 0 && !same.length && !GENERAL.includes(report.className),
        foreign: this.foreign && !inFile,
        inFile,
        inFunction: inFunction || onLine,
        onLine,
        coded: this.coded.has(number),
        onlyCode: this.onlyCode.has(number),
        bonus: best + 4 * (same.length > 0) + 16 * this.named.has(number),
      };
    }
  }

  function isInside(site, frame) {
    return frame.function !== "" && site.function === frame.function;
  }

  function distance(site, frame) {
    return frame.line ? Math.max(site.line - frame.line, frame.line - site.endLine, 0) : 1;
  }

  // verdict.py

  const TELLING = 20;
  const [GUESS, CLOSE, EXACT, PLACED] = [1, 2, 3, 4];

  const verdict = (grade, score, late = false) => grade && { grade, score, late };
  const isBacked = (evidence) => evidence.inFile || evidence.ownClass || evidence.coded;

  function judgeFit(wording, fit, evidence) {
    const [fixed, late] = [wording.fixed, fit.text.late(fit.start)];
    if ((late || !fit.text.headed) && fit.lines > 3 + floor(fixed / 6)) return null;
    const score = fixed + evidence.bonus - 6 * (2 - fit.opens - fit.closes);
    if (evidence.inFunction && !late) return verdict(PLACED, score);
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
    const plausible = telling || (4 * wording.fixed >= fit.extent && (words > 1 || fit.text.headed));
    return plausible && !evidence.otherClass ? CLOSE : null;
  }

  function judgeLikeness({ words, pairs, shared, missing, cut, extra, late }, evidence) {
    const [count, changed] = [pairs.length, missing - cut];
    const long = shared >= 48 && (shared >= extra || shared >= 2 * missing);
    const reworded = count >= 3 && shared >= 24 && shared >= 2 * missing && shared >= 2 * extra;
    const cutShort = count >= 3 && shared >= 24 && shared >= 4 * changed && shared >= 3 * extra;
    const typed = !words.text.headed && count === words.spans.length && shared >= 8;
    let enough = reworded || cutShort || typed;
    if (evidence.inFunction || evidence.coded) {
      enough = count >= 2 && shared >= 10 && (2 * shared >= missing || shared >= extra);
    } else if (evidence.foreign || (evidence.otherClass && !evidence.inFile)) enough = false;
    if (!(long || enough)) return null;
    const score = floor((8 * shared - 3 * changed - floor(cut / 2) - 3 * extra) / 10);
    return verdict(CLOSE, score + evidence.bonus, late);
  }

  function judgeSilence(wording, fits, evidence, rare) {
    const { coded, onlyCode, otherClass, ownClass, onLine, inFunction, bonus } = evidence;
    const blank = wording.vague && fits;
    if (coded) return verdict(blank || onlyCode ? EXACT : CLOSE, 2 * TELLING);
    if (otherClass) return null;
    if (blank && (onLine || (inFunction && ownClass))) return verdict(EXACT, TELLING);
    if (onLine || (blank && inFunction)) return verdict(GUESS, TELLING);
    if (ownClass && (rare || inFunction || blank)) return verdict(GUESS, floor(bonus / 4));
    return null;
  }

  // matcher.py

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
          if (best.get(first.wording.entry)?.grade < first.grade) best.set(first.wording.entry, first);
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
      for (const number of this.shortlist.fitting(new Set(wordsOf(text.flat)))) {
        const wording = this.wordings[number];
        const found = findFit(wording, text);
        const evidence = found && witness.weigh(wording.entry);
        const judged = found && judgeFit(wording, found, evidence);
        if (judged) yield { ...judged, wording, bonus: evidence.bonus, found };
      }
    }

    *similar(text, witness, suspects, done) {
      const words = new Words(text);
      for (const number of ascending([...this.shortlist.similar(words.places.keys()), ...suspects])) {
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

  return { PASTE_LIMIT, Matcher, readIndex };
})();
