// What a report's class, code and frames say for or against an entry.
"use strict";

{
  const { bitLength, file, fileKey, joined, lastName } = errorCatalog;

  const GENERAL = ["", "Error", "Exception", "Warning"];
  const TOKEN = /\w+(?:[.-]\w+){0,8}/g;
  const TELLING_CODE = /[A-Za-z][._-]?\d\d|[A-Z]{2}_[A-Z]{2}/;
  const STOCK = joined(
    "",
    "^(?:",
    /(?:'[\w.]{1,80}' object|(?:module|type object) '[\w.]{1,80}') has no attribute '/,
    /|'[\w.]{1,80}' object (?:is not|does not support|cannot be) /,
    /|[\w.<>]{1,200}\(\) (?:missing \d|takes |got an unexpected keyword|got multiple values)/,
    /|unsupported operand type\(s\) for |'[<>]=?' not supported between /,
    /|name '\w{1,80}' is not defined|No module named '|cannot import name '/,
    /|\[Errno \d|invalid literal for int\(\)/,
    ")",
  );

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
      const names = installedPath(path)
        .split(/[/\\.]/)
        .slice(0, -1)
        .slice(0, 2);
      for (const name of names) this.packages.add(name);
    }
  }

  class Witness {
    constructor(facts, report) {
      Object.assign(this, { facts, report });
      const packages = [report.from, ...report.frames.map((frame) => frame.installed)];
      const own = (name) => name && facts.packages.has(name);
      this.foreign = packages.some(Boolean) && facts.packages.size > 0 && !packages.some(own);
      this.stock = Boolean(report.className) && STOCK.test(report.lines[0]);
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
          best = Math.max(best, Math.floor((8 + 16 * inside + nearness) / (depth ? 2 : 1)));
          if (depth > 0) continue;
          inFile = true;
          inFunction ||= inside;
          onLine ||= away === 0 && (inside || !site.function || !frame.function);
        }
      }
      return {
        sameClass: same.length > 0,
        ownClass: !this.foreign && same.some((name) => name.includes(".")),
        otherClass: classes.length > 0 && !same.length && !GENERAL.includes(report.className),
        foreign: (this.foreign || (this.stock && report.frames.length > 0)) && !inFile,
        stock: this.stock && !inFunction,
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

  Object.assign(errorCatalog, { Facts, Witness });
}
