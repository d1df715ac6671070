/** @import { PageData, PageSkill } from "../../src/report/html/page-data.js" */
import { renderBlock } from "./blocks.js";
import { button, disclosure, element, formatCount, paged } from "./dom.js";

/** @param {PageData} page @param {(standing: number) => void} pick */
export function coverageBars(page, pick) {
  return page.coverage.map(({ standing, label, count }, place) => {
    const fill = element("i", standing);
    fill.style.width = `${(100 * count) / page.skills.length}%`;
    const cells = [element("span", "", label), element("span", "bar", fill), element("b", "", formatCount(count))];
    return button("reason", () => pick(place), ...cells);
  });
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
