/** @import { PageData, PageStory } from "../../src/report/html/page-data.js" */
import { renderBlock } from "./blocks.js";
import { barRow, coverageBars, skillList } from "./coverage.js";
import { button, byId, element, formatCount } from "./dom.js";
import { findingGroups, membersOf, SEVERITIES, storyTitle } from "./findings.js";
import { similarityPlot } from "./plot.js";

/** @type {PageData} */
const report = JSON.parse(byId("data").textContent ?? "");

/** What was clicked; the search box and the list of rules hold their own values. @type {{ severity?: string, picked?: Set<PageStory>, standing?: number }} */
let filter = {};

/** @type {WeakMap<object, string>} */
const searchable = new WeakMap();

/** @param {object} item @param {() => unknown[]} parts @param {string[]} words */
function matches(item, parts, words) {
  if (words.length && !searchable.has(item)) searchable.set(item, parts().flat(3).join("\n").toLowerCase());
  return words.every((word) => searchable.get(item)?.includes(word));
}

/** @param {PageStory} story */
const storyText = (story) => [
  membersOf(report, story).map(({ id, description }) => [id, description]),
  story.blocks.map((block) => ("text" in block ? block.text : "lines" in block ? block.lines : [])),
];

function update() {
  const words = byId("search").value.toLowerCase().split(/\s+/).filter(Boolean);
  const rule = byId("rule").value;
  const found = report.stories.filter(
    (story) =>
      (!filter.severity || story.severity === filter.severity) &&
      (!rule || story.rules.some((id) => id === rule)) &&
      matches(story, () => storyText(story), words),
  );
  const stories = found.filter((story) => filter.picked?.has(story) ?? true);
  const skills = report.skills.filter(
    (skill) =>
      (filter.standing ?? skill.standing) === skill.standing &&
      matches(skill, () => [skill.id, skill.description, skill.detail], words),
  );
  const nothing = element("p", "panel", report.stories.length ? "No finding matches." : `${report.summary}.`);
  const pick = (/** @type {PageStory[]} */ picked) => narrow({ picked: new Set(picked) }, "findings");
  byId("findings").replaceChildren(...(stories.length ? findingGroups(report, stories) : [nothing]));
  byId("plot").replaceChildren(similarityPlot(found, (story) => storyTitle(report, story), pick));
  byId("skills").replaceChildren(...skillList(report, skills));
  byId("shown").textContent = `${formatCount(stories.length)} of ${formatCount(report.stories.length)} groups`;
  byId("clear").hidden = !words.length && !rule && Object.values(filter).every((value) => value === undefined);
  for (const [place, severity] of SEVERITIES.entries()) {
    byId("tiles").children[place]?.setAttribute("aria-pressed", String(filter.severity === severity));
  }
}

/** @param {typeof filter} change @param {string} [target] */
function narrow(change, target) {
  filter = { ...filter, picked: undefined, ...change };
  update();
  if (target) byId(target).scrollIntoView();
}

function tiles() {
  const tile = (/** @type {string} */ figure, /** @type {string} */ label) => [element("b", "", figure), label];
  const observed = report.coverage.find(({ standing }) => standing === "observed")?.count ?? 0;
  return [
    ...SEVERITIES.map((severity) => {
      const amount = report.stories.filter((story) => story.severity === severity).length;
      const toggle = () => narrow({ severity: filter.severity === severity ? undefined : severity });
      const label = `${severity} ${amount === 1 ? "group" : "groups"}`;
      return button(`tile ${amount ? severity : ""}`, toggle, ...tile(formatCount(amount), label));
    }),
    element(
      "div",
      "tile",
      ...tile(`${formatCount(observed)} of ${formatCount(report.skills.length)}`, "skills observed"),
    ),
  ];
}

document.title = `skilltwin ${report.command}: ${report.summary}`;
byId("title").append(` ${report.command} `, element("span", "faint", report.folder));
byId("summary").textContent = report.summary;
byId("tiles").append(...tiles());
byId("opening").append(...report.opening.map(renderBlock));
byId("closing").append(...report.closing.map(renderBlock));
byId("coverage").append(...coverageBars(report, (standing) => narrow({ standing }, "skills")));
for (const { id, severity } of report.rules) {
  const count = report.stories.filter(({ rules }) => rules.includes(id)).length;
  const choose = () => {
    byId("rule").value = id;
    narrow({}, "findings");
  };
  byId("rule").append(new Option(id));
  byId("rules").append(barRow(id, severity, count, report.stories.length, choose));
}
// With nothing run there is no behaviour to plot, and no coverage to explain.
byId("overview").hidden = report.coverage.every(({ standing }) => standing === "not-run");
for (const id of ["search", "rule"]) byId(id).addEventListener("input", () => narrow({}));
byId("clear").addEventListener("click", () => {
  byId("search").value = "";
  byId("rule").value = "";
  narrow({ severity: undefined, standing: undefined });
});
update();
