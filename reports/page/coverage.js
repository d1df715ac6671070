/** @import { PageData, PageSkill } from "../../src/report/html/page-data.js" */
import { renderBlock } from "./blocks.js";
import { button, disclosure, element, formatCount, paged } from "./dom.js";

/** @param {PageData} page @param {(standing: number) => void} pick */
export function coverageBars(page, pick) {
  return page.coverage.map(({ standing, label, count }, place) =>
    barRow(label, standing, count, page.skills.length, () => pick(place)),
  );
}

/** @param {string} label @param {string} tone @param {number} count @param {number} total @param {() => void} action */
export function barRow(label, tone, count, total, action) {
  const fill = element("i", tone);
  fill.style.width = `${(100 * count) / total}%`;
  return button(
    "reason",
    action,
    element("span", "", label),
    element("span", "bar", fill),
    element("b", "", formatCount(count)),
  );
}

/** @param {PageData} page @param {PageSkill[]} skills */
export function skillList(page, skills) {
  const row = (/** @type {PageSkill} */ { id, description, standing, detail }) => {
    const group = page.coverage[standing];
    const label = element("span", `standing ${group?.standing}`, group?.label ?? "");
    const summary = [element("strong", "", id), label, element("span", "gist", detail[0] ?? "")];
    const evidence = detail[0] ? [renderBlock({ type: "code", lines: detail })] : [];
    return disclosure("skill", summary, () => [element("p", "", description), ...evidence]);
  };
  return [element("h2", "", "Skills", element("span", "faint", ` ${formatCount(skills.length)}`)), paged(skills, row)];
}
