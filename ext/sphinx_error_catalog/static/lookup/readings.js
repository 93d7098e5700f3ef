// The ways in which a report's lines may be read.
"use strict";

{
  const { Text, unescape } = errorCatalog;

  function otherReadings(report, plain) {
    const repaired = new Text(unescape(unwrapped(report)).split("\n"), plain.headed);
    const verbatim = new Text(report.verbatim, plain.headed);
    return [repaired, verbatim].filter((text) => text.flat !== plain.flat);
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
