import { type Browser, chromium } from "playwright-core";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { renderHtml } from "../../src/report/html/render.js";
import type { Report } from "../../src/report/report.js";
import { findBrowser } from "../support/browser.js";
import { findingOf, reportedSkill, reportOf, reportSaying, UNOBSERVED, witnessOf } from "../support/reports.js";

let browser: Browser;

beforeAll(async () => {
  const executablePath = findBrowser();
  if (!executablePath)
    throw new Error("Run `npm test`, which installs a browser, or set CHROMIUM to a Chromium or Chrome.");
  browser = await chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
});
afterAll(() => browser?.close());

/** Fails the test on any script error, policy violation or request. */
async function open(report: Report) {
  const page = await browser.newPage({ offline: true });
  const problems: string[] = [];
  page.on("pageerror", (error) => problems.push(error.message));
  page.on("console", (message) => problems.push(message.text()));
  page.on("request", (request) => problems.push(request.url()));
  onTestFinished(async () => {
    await page.close();
    expect(problems).toEqual([]);
  });
  await page.setContent(renderHtml(report));
  return { page, titles: () => page.locator(".story strong").allTextContents() };
}

const probes = [
  { probe: "text/1", result: "agree" as const },
  { probe: "text/2", result: "differ" as const },
];
const SMALL = reportOf(
  [
    findingOf("BEHAVIOR_TWIN", ["a", "b"], { scores: { cosine: 0.1, behavior: 1 } }),
    findingOf("BEHAVIOR_DRIFT", ["c", "d"], {
      scores: { cosine: 0.6, behavior: 0.8 },
      witness: witnessOf("blue", ["  runs: paint blue", "- runs: varnish"]),
      agreement: { agreed: 1, compared: 2, probes },
    }),
    findingOf("MEDIUM_OVERLAP", ["c", "d"], { scores: { cosine: 0.6 } }),
    findingOf("MEDIUM_OVERLAP", ["e", "f"], { scores: { cosine: 0.5 } }),
  ],
  [reportedSkill("f", { behavior: UNOBSERVED })],
);

test("each pair is told once, and search, rule, severity and plot narrow the list", async () => {
  const { page, titles } = await open(SMALL);
  const firsts = async () => (await titles()).map((title) => title[0]).join("");
  const narrowings = [
    [() => page.fill("#search", "VARNISH"), "c"],
    [() => page.selectOption("#rule", "MEDIUM_OVERLAP"), "ce"],
    [() => page.click(".tile.critical"), "a"],
    [() => page.click("circle.medium"), "e"],
  ] as const;
  for (const [narrow, left] of narrowings) {
    expect(await firsts()).toBe("ace");
    await narrow();
    expect(await firsts()).toBe(left);
    await page.click("#clear");
  }
});

test("a group opens to its witness diff and its grid", async () => {
  const { page } = await open(SMALL);
  await page.click(".group.high summary");
  expect(await page.textContent(".removed")).toBe("- runs: varnish");
  expect(await page.locator(".grid tr").allTextContents()).toEqual(["text/2text/1", "c−=", "d+="]);
});

test("a reason in the coverage lists its skills", async () => {
  const { page } = await open(SMALL);
  await page.click(".reason:has-text('missing a package')");
  expect(await page.locator(".skill summary").allTextContents()).toEqual(["fmissing a packageneeds the package brush"]);
});

test("whatever a skill wrote stays text", async () => {
  const text = "</script><!--<script><img src=x onerror=alert(1)>%policy% $& <!-- data -->";
  const { page } = await open(reportSaying(`${text}\u202e`));
  await page.click(".skill summary");
  expect(await page.textContent(".removed")).toBe(`- ${text}\\u202e`);
  expect(await page.locator("img").count()).toBe(0);
  expect(await page.locator("script").count()).toBe(2);
});

test("with 5,000 skills it lays out a page of them, and searches all", async () => {
  const findings = Array.from({ length: 5000 }, (_, n) =>
    findingOf("HIGH_OVERLAP", [`s${n}-`, `s${(n + 1) % 5000}-`], {
      scores: { cosine: (n % 101) / 100, behavior: (n % 97) / 96 },
    }),
  );
  const { page, titles } = await open(reportOf(findings));
  expect(await titles()).toHaveLength(40);
  await page.click("#findings .more");
  expect(await titles()).toHaveLength(240);
  await page.fill("#search", "s4998-");
  expect(await titles()).toHaveLength(2);
});
