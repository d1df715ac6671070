import fc from "fast-check";
import markdownIt from "markdown-it";
import { expect, test } from "vitest";
import { renderMarkdown } from "../../src/report/markdown.js";
import { findingOf, reportOf, reportSaying, witnessOf } from "../support/reports.js";

// As GitHub does, it lets HTML through and makes links of bare addresses.
const reader = markdownIt({ html: true, linkify: true });
reader.linkify.set({ fuzzyLink: true });
const toHtml = (text: string) => reader.render(renderMarkdown(reportSaying(text)));
const tagsOf = (html: string) => html.match(/<[^>]*>/g);

test("whatever a skill wrote, the page has the same elements", () => {
  const pieces = [
    ..."*_`~|<>[]()!#-+=&\\\n\t 1.x",
    "```",
    "\n\n",
    "<b>",
    "<!--",
    "http://a.example",
    "www.a.example",
    "a@b.example",
    "---",
  ];
  const text = fc.string({ unit: fc.constantFrom(...pieces), minLength: 1 }).filter((value) => value.trim() !== "");
  const plain = tagsOf(toHtml("x"));
  fc.assert(
    fc.property(text, (value) => void expect(tagsOf(toHtml(value))).toEqual(plain)),
    { seed: 6, numRuns: 400 },
  );
});

test("outside code, nothing mentions a person or an issue", () => {
  expect(toHtml("@team #12").replace(/<pre>.*?<\/pre>/gs, "")).not.toMatch(/@team|#12/);
});

test("a drift shows its difference, its witness and how to repeat it", () => {
  const witness = witnessOf("blue", ["  runs: paint blue", "- runs: varnish"]);
  const page = renderMarkdown(
    reportOf([findingOf("BEHAVIOR_DRIFT", ["a", "b c"], { difference: ["only a runs: varnish"], witness })]),
  );
  expect(page).toContain("behaviour compared for 2 of 2 skills");
  expect(page).toContain("```diff\n  runs: paint blue\n- runs: varnish\n```");
  expect(page).toContain("skilltwin run 'b c' -- bash run.sh blue");
});

test("any number of findings fits a pull request comment, the worst first", () => {
  const mild = Array.from({ length: 3000 }, (_, n) => findingOf("MEDIUM_OVERLAP", [`a${n}`, "b"]));
  const page = renderMarkdown(reportOf([...mild, findingOf("BEHAVIOR_TWIN", ["y", "z"])]));
  expect(page.length).toBeLessThan(65_536);
  expect(page).toContain("CRITICAL: y and z");
  expect(page).toMatch(/\d+ more groups of findings/);
});
