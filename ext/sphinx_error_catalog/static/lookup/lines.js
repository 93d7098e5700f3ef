// The lines of a paste, freed of what logs, notebooks and quotes put around them.
"use strict";

{
  const { joined, lastName, normalize, unescape } = errorCatalog;

  const PREFIX = joined(
    "y",
    " {0,40}(?:",
    />(?!>> )|\|/,
    /|E(?=  |$)/,
    /|\d{4}[-/]\d\d[-/]\d\dT?/,
    /|\d\d:\d\d:\d\d(?:[.,]\d{1,9})?(?:Z|[+-]\d\d:?\d\d)?(?: - [\w.]{1,80} -| -|:)?/,
    /|[IWEF]\d{4} [\d:.]{8,15} {1,8}\d{1,20} [\w.]{1,80}:\d{1,7}\]/,
    /|[\w.]{1,80}:[\w<>]{1,80}:\d{1,7} -/,
    /|(?:DEBUG|INFO|WARN(?:ING)?|ERROR|CRITICAL|FATAL)\b(?::[\w.]{1,80}:|:| -)?/,
    /|\[(?!['"])[^[\]]{1,100}\]:?(?= |$|\[)/,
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
    return lines.filter((raw) => raw.trim()).map((raw) => readLine(raw.trimEnd()));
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

  Object.assign(errorCatalog, { fileKey, readLines });
}
