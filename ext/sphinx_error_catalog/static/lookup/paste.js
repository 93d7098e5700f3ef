// A paste, read into the errors that it reports.
"use strict";

{
  const { joined, readLines, unescape } = errorCatalog;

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
  const OPENING = /Traceback \((?:most recent call|innermost) last\)|^Traceback:$/;
  const CHAINING =
    /^During handling of the above exception|^The above exception was the direct cause/;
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
    return reader
      .finish()
      .reverse()
      .sort((a, b) => rankOf(a) - rankOf(b));
  }

  class Reader {
    reports = [];
    current = null;
    running = [];
    prefix = "";
    trace = null;
    heading = null;

    constructor(classes) {
      this.classes = classes;
    }

    read(line) {
      if (line.endsPytest && this.current?.traced) {
        this.current.frames.push(line.frames[0]);
        [this.current, this.running] = [null, []];
        return;
      }
      const chains = CHAINING.test(line.body);
      if (line.traces || chains || OPENING.test(line.body)) {
        if (!this.trace) [this.trace, this.heading] = [newReport(), chains ? null : this.current];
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
      else this.goOn(line);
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
      const above = this.heading;
      if (this.trace && above && rankOf(above) === 1 && above.lines.length <= 5) {
        [above.frames, above.traced, this.trace] = [this.trace.frames, true, null];
      }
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

  Object.assign(errorCatalog, { PASTE_LIMIT, readPaste });
}
