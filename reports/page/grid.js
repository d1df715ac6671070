import { element } from "./dom.js";

const MAX_GRID_ROWS = 12;

/**
 * A row for each skill and a column for each probe. Cells of a column that look alike had the same result.
 * @param {string[]} skills
 * @param {import("../../src/confirm/relation.js").ProbeOutcome[]} outcomes
 */
export function agreementGrid(skills, outcomes) {
  // The few that differ must not hide behind the scroll bar.
  const probes = outcomes.toSorted((a, b) => Number(b.result === "differ") - Number(a.result === "differ"));
  const names = skills.length === 1 ? ["before", "now"] : skills.slice(0, MAX_GRID_ROWS);
  const labels = probes.map(({ probe }) =>
    Object.assign(element("th", "", element("span", "", probe)), { title: probe }),
  );
  const rows = names.map((name, side) => {
    const cells = probes.map(({ probe, result }) => {
      const mark = { agree: "=", differ: side ? "+" : "−", "no-evidence": "·" }[result];
      const cell = element("td", result === "differ" ? `differ ${side ? "second" : "first"}` : result, mark);
      return Object.assign(cell, { title: `${probe}: ${result.replace("-", " ")}` });
    });
    return element("tr", "", element("th", "", name), ...cells);
  });
  const tally = (/** @type {string} */ wanted) => probes.filter(({ result }) => result === wanted).length;
  const hidden = skills.length > MAX_GRID_ROWS ? ` The other ${skills.length - MAX_GRID_ROWS} skills agree too.` : "";
  return [
    element("h3", "", "Probe by probe"),
    element(
      "p",
      "faint",
      `${tally("agree")} agree (=), ${tally("differ")} differ (− +), ${tally("no-evidence")} gave no evidence (·).${hidden}`,
    ),
    element("div", "scroll", element("table", "grid", element("tr", "probes", element("td", ""), ...labels), ...rows)),
  ];
}
