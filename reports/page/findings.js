/** @import { PageData, PageStory } from "../../src/report/html/page-data.js" */
import { renderBlock } from "./blocks.js";
import { disclosure, element, formatCount, paged } from "./dom.js";
import { agreementGrid } from "./grid.js";

export const SEVERITIES = /** @type {const} */ (["critical", "high", "medium"]);
const MAX_MEMBERS = 200;

/** @param {PageData} page @param {PageStory} story */
export const membersOf = (page, story) => story.skills.flatMap((place) => page.skills[place] ?? []);

/** @param {PageData} page @param {PageStory} story */
export function storyTitle(page, story) {
  const ids = story.skills.slice(0, 3).map((place) => page.skills[place]?.id);
  return ids.join("  ↔  ") + (story.skills.length > 3 ? `  and ${story.skills.length - 3} more` : "");
}

/** @param {PageData} page @param {PageStory[]} stories */
export function findingGroups(page, stories) {
  return SEVERITIES.flatMap((severity) => {
    const group = stories.filter((story) => story.severity === severity);
    if (group.length === 0) return [];
    const title = element("h2", "", severity, element("span", "faint", ` ${formatCount(group.length)}`));
    const cards = paged(group, (story) => Object.assign(storyCard(page, story), { open: stories.length === 1 }));
    return element("section", `group ${severity}`, title, cards);
  });
}

/** @param {PageData} page @param {PageStory} story */
function storyCard(page, story) {
  const rules = story.rules.map((rule) =>
    Object.assign(element("span", "rule", rule), { title: page.rules.find(({ id }) => id === rule)?.meaning }),
  );
  const summary = [
    element("span", "headline", element("strong", "", storyTitle(page, story)), ...rules),
    element("span", "gist", story.gist),
    element("span", "meters", ...meter("words", story.wording), ...meter("behaviour", story.behavior)),
  ];
  return disclosure("story", summary, () => {
    const members = membersOf(page, story);
    const rows = members.slice(0, MAX_MEMBERS).map(({ id, description }) => [id, description]);
    const ids = members.map(({ id }) => id);
    return [
      element("div", "members", renderBlock({ type: "table", head: ["Skill", "Says of itself"], rows })),
      ...story.blocks.map(renderBlock),
      ...(story.probes.length ? agreementGrid(ids, story.probes) : []),
    ];
  });
}

/** @param {string} name @param {number | undefined} share */
function meter(name, share) {
  if (share === undefined) return [];
  const fill = element("i", "");
  fill.style.width = `${share * 100}%`;
  return [element("span", "", name), element("span", "bar", fill), element("span", "", share.toFixed(2))];
}
