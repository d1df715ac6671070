/** @import { PageStory } from "../../src/report/html/page-data.js" */

const FRAME = { left: 96, top: 14, width: 480, height: 240 };
/** Pairs whose behaviour is unknown sit in a strip of their own: unknown is not zero. */
const STRIP_Y = FRAME.top + FRAME.height + 26;
/** Dots closer than this are drawn as one, which bounds their number. */
const STEPS = 50;

/** @param {string} tag @param {Record<string, string | number>} attributes @param {(Node | string)[]} children */
function shape(tag, attributes, ...children) {
  const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, String(value));
  node.append(...children);
  return node;
}

const plotX = (/** @type {number} */ share) => FRAME.left + share * FRAME.width;
const plotY = (/** @type {number} */ share) => FRAME.top + (1 - share) * FRAME.height;

/**
 * @param {PageStory[]} stories Worst first.
 * @param {(story: PageStory) => string} nameOf
 * @param {(stories: PageStory[]) => void} pick
 */
export function similarityPlot(stories, nameOf, pick) {
  /** @type {Map<string, { x: number, y: number, stories: [PageStory, ...PageStory[]] }>} */
  const dots = new Map();
  const snap = (/** @type {number} */ share) => Math.round(share * STEPS) / STEPS;
  for (const story of stories) {
    if (story.wording === undefined) continue;
    const x = plotX(snap(story.wording));
    const y = story.behavior === undefined ? STRIP_Y : plotY(snap(story.behavior));
    const dot = dots.get(`${x} ${y}`);
    if (dot) dot.stories.push(story);
    else dots.set(`${x} ${y}`, { x, y, stories: [story] });
  }
  const circles = [...dots.values()].reverse().map(({ x, y, stories: [first, ...rest] }) => {
    const label = `${nameOf(first)}: ${first.scores}${rest.length ? `, and ${rest.length} more` : ""}`;
    const radius = Math.min(11, 5 + Math.log2(rest.length + 1));
    const circle = shape("circle", { cx: x, cy: y, r: radius, class: first.severity }, shape("title", {}, label));
    circle.addEventListener("click", () => pick([first, ...rest]));
    return circle;
  });
  const frame = { viewBox: "0 0 596 336", role: "img", "aria-label": "Description against behavioural similarity" };
  return shape("svg", frame, ...plotBackdrop(), ...circles);
}

function plotBackdrop() {
  const { left, top, width, height } = FRAME;
  /** @param {number} x @param {number} y @param {string} anchor @param {string} text */
  const label = (x, y, anchor, text, extra = {}) => shape("text", { x, y, "text-anchor": anchor, ...extra }, text);
  return [
    shape("rect", { x: left, y: top, width: width / 2, height: height / 2, class: "hidden-twins" }),
    shape("rect", { x: left, y: STRIP_Y - 11, width, height: 22, class: "strip" }),
    ...[0, 0.25, 0.5, 0.75, 1].flatMap((share) => [
      shape("line", { x1: plotX(share), x2: plotX(share), y1: top, y2: top + height }),
      shape("line", { x1: left, x2: left + width, y1: plotY(share), y2: plotY(share) }),
      label(plotX(share), STRIP_Y + 28, "middle", String(share)),
      label(left - 14, plotY(share) + 4, "end", String(share)),
    ]),
    label(plotX(0.25), plotY(0.5) - 8, "middle", "same behaviour, different words", { class: "zone" }),
    label(plotX(0.75), plotY(0.5) + 17, "middle", "same words, different behaviour", { class: "zone" }),
    label(left - 8, STRIP_Y + 4, "end", "not compared"),
    label(plotX(0.5), STRIP_Y + 48, "middle", "Description similarity"),
    label(-plotY(0.5), 34, "middle", "Behavioural similarity", { transform: "rotate(-90)" }),
  ];
}
