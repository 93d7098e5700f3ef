// The ways in which a report's lines may be read.
"use strict";

{
  const { Text, unescape } = errorCatalog;

  const MARKUP = /&(lt|gt|amp|quot|apos|#0?39|#x27|#34);|\\([_*`#<>()[\]])/g;
  const ENTITIES = { lt: "<", gt: ">", amp: "&", quot: '"', "#34": '"' };

  function otherReadings(report, plain) {
    const repaired = new Text(unmarked(unescape(unwrapped(report))).split("\n"), plain.headed);
    const verbatim = new Text(report.verbatim, plain.headed);
    return [repaired, verbatim].filter((text) => text.flat !== plain.flat);
  }

  function unmarked(text) {
    return text.replace(MARKUP, (_, entity, character) => character ?? ENTITIES[entity] ?? "'");
  }

  function unwrapped({ lines, verbatim }) {
    const width = verbatim.reduce((most, line) => Math.max(most, line.length), 40);
    const full = new Set(
      verbatim.filter((raw) => raw.length === width).map((raw) => raw.slice(-20)),
    );
    const runsOn = (line) => line.endsWith("-") || full.has(line.slice(-20));
    return lines.map((line) => (runsOn(line) ? line : `${line}\n`)).join("");
  }

  Object.assign(errorCatalog, { otherReadings });
}
