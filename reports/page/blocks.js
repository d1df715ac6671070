import { element } from "./dom.js";

/** @param {import("../../src/report/blocks/block.js").Block} block */
export function renderBlock(block) {
  switch (block.type) {
    case "heading":
      return element("h2", "", block.text);
    case "text":
    case "alert":
      return element("p", block.type, block.text);
    case "list":
      return element("ul", "", ...block.lines.map((line) => element("li", "", line)));
    case "table": {
      const row = (/** @type {"th" | "td"} */ tag, /** @type {string[]} */ cells) =>
        element("tr", "", ...cells.map((cell) => element(tag, "", cell)));
      return element("table", "plain", row("th", block.head), ...block.rows.map((cells) => row("td", cells)));
    }
    default: {
      const tone = (/** @type {string} */ line) =>
        block.type !== "diff" ? "" : line[0] === "+" ? "added" : line[0] === "-" ? "removed" : "faint";
      return element("pre", block.type, ...block.lines.map((line) => element("div", tone(line), line)));
    }
  }
}
