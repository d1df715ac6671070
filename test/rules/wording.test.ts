import { describe, expect, test } from "vitest";
import { checkFiles, described, madeUpText, UNRELATED, verdicts } from "../support/skill-files.js";

const judge = async (descriptions: Record<string, string>, options = {}) =>
  verdicts(await checkFiles(described({ ...UNRELATED, ...descriptions }), options));

const BREAD = "Scale a sourdough recipe to any loaf count, adjust hydration for the flour, and time each fold.";

describe("overlap", () => {
  test("equal descriptions are one finding, however many", async () => {
    const copies = Object.fromEntries(
      Array.from({ length: 40 }, (_, n) => [`c${10 + n}`, n % 2 ? BREAD : BREAD.toUpperCase().replaceAll(" ", "  ")]),
    );
    expect(await judge(copies)).toEqual([`EXACT_DUPLICATE ${Object.keys(copies).join(" ")}`]);
  });

  test("scores follow the stated formulas", async () => {
    const { findings } = await checkFiles(described({ aa: "Crop large photos.", bb: "Crop the large scans." }));
    const [own, shared] = [Math.log(1 + 2 / 2), Math.log(1 + 2 / 3)];
    const cosine = (2 * shared ** 2) / (2 * shared ** 2 + own ** 2 + ((1 + Math.log(2)) * own) ** 2);
    expect(findings).toMatchObject([
      {
        rule: "MEDIUM_OVERLAP",
        evidence: { scores: { jaccard: 0.5, cosine: expect.closeTo(cosine, 2) }, sharedTerms: ["crop", "large"] },
      },
    ]);
  });

  test("near copies are grouped only where every pair is close", async () => {
    const words = madeUpText(3, 200, 1e6).split(" ");
    const from = (start: number) => words.slice(start, start + 20).join(" ");
    expect(await judge({ a: from(0), b: from(2), c: from(4) })).toEqual([
      "HIGH_OVERLAP a b",
      "HIGH_OVERLAP b c",
      "MEDIUM_OVERLAP a c",
    ]);
    expect(await judge({ a: from(0), b: from(1), c: from(2) })).toEqual(["HIGH_OVERLAP a b c"]);
  });

  test("--threshold and --skill narrow the report", async () => {
    const three = { a: BREAD, b: `${BREAD} Today.`, c: "Scale a sourdough recipe and time each fold." };
    expect(await judge(three, { threshold: 0.8 })).toEqual(["HIGH_OVERLAP a b"]);
    expect(await judge(three, { skill: "c", threshold: 0.4 })).toEqual(["MEDIUM_OVERLAP a c", "MEDIUM_OVERLAP b c"]);
    await expect(judge(three, { skill: "tune-pianos" })).rejects.toThrow("The nearest: tune-piano");
  });

  test.each([
    [
      "Chinese",
      "根据面粉种类调整酸面包配方的含水量，计算每个面团的重量，并安排发酵和烘烤的时间",
      "根据面粉种类调整酸面包配方的含水量，计算每个面团的重量，并安排发酵和烘焙的时间",
      "整理家庭照片并按拍摄地点生成相册",
    ],
    [
      "Japanese",
      "小麦粉の種類に合わせてパン生地の水分量を調整し、発酵と焼成の時間を計算します",
      "小麦粉の種類に合わせてパン生地の水分量を調整し、発酵と焼成の時間を毎回計算します",
      "家族の写真を撮影場所ごとに整理します",
    ],
    [
      "French",
      "Prépare la pâte, règle la température du four et détaille les étapes du pétrissage",
      "Prepare la pate, regle la temperature du four et detaille les etapes du petrissage",
      "Trie les photos de famille par lieu",
    ],
    [
      "Russian",
      "Считает муку, воду, соль, закваску, время брожения и выпечки хлеба",
      "Считает муку, воду, соль, закваску, время брожения и выпечки хлеба дома",
      "Сортирует семейные фотографии",
    ],
  ])("%s", async (_, a, b, c) => {
    expect(await judge({ a, b, c })).toEqual(["HIGH_OVERLAP a b"]);
  });

  test("one topic word, however often said, is no high overlap", async () => {
    const a = "Orchid watering. Orchid humidity, orchid light, orchid feeding for an orchid.";
    const b = "Orchid auctions. Orchid prices, orchid sellers, orchid shipping for an orchid.";
    expect(await judge({ a, b })).not.toContain("HIGH_OVERLAP a b");
  });

  test("a publisher's product line is medium, and a stranger's lookalike is high", async () => {
    const guide = (place: string) =>
      `Plan a walking holiday in ${place} with routes, huts, ferries, permits and seasonal weather advice.`;
    const layout = { layout: "{publisher}/{name}" };
    expect(await judge({ "ann/norway": guide("Norway"), "ann/chile": guide("Chile") }, layout)).toEqual([
      "MEDIUM_OVERLAP ann/chile ann/norway",
    ]);
    expect(await judge({ "ann/norway": guide("Norway"), "bob/chile": guide("Chile") }, layout)).toEqual([
      "HIGH_OVERLAP ann/norway bob/chile",
    ]);
  });
});

describe("what raises no alarm", () => {
  const [bake, brew] = ["bake sourdough loaves in a cast iron pot", "brew oolong tea leaves at measured temperatures"];

  test.each([
    (job: string, name: string) => `Not for when you ${job}, use ${name}.`,
    (job: string, name: string) => `Do NOT use this skill (e.g. at home) to ${job}; see ${name}.`,
    (job: string) => `Don't trigger on requests to ${job}.`,
    (job: string, name: string) => `To ${job}, use ${name} instead.`,
    (job: string, name: string) => `For how to ${job}, see ${name}.`,
    (job: string) => `(Does not cover how to ${job}.)`,
    (job: string) => `不适用于 ${job}。`,
  ])("a clause that points at the other skill %#", async (clause) => {
    expect(
      await judge({
        "do-bake": `${bake}. ${clause(brew, "do-brew")}`,
        "do-brew": `${brew}. ${clause(bake, "do-bake")}`,
      }),
    ).toEqual([]);
  });

  test("but words after such a clause still count", async () => {
    expect(await judge({ a: `Not for cakes. ${BREAD}`, b: BREAD })).toEqual(["HIGH_OVERLAP a b"]);
  });

  const FOOTER =
    "Built by the garden shed team, audited yearly, supported during office hours, and covered by the shared handbook";
  const withFooter = (jobs: Record<string, string>) =>
    described(Object.fromEntries(Object.entries(jobs).map(([name, job]) => [name, `${FOOTER}. ${job}`])));

  test("boilerplate, even in a catalog of three", async () => {
    expect(verdicts(await checkFiles(withFooter(UNRELATED)))).toEqual([]);
  });

  test("but a near copy under the boilerplate is found", async () => {
    const report = await checkFiles(withFooter({ ...UNRELATED, loaf: BREAD, "loaf-two": `${BREAD} Today.` }));
    expect(verdicts(report)).toEqual(["HIGH_OVERLAP loaf loaf-two"]);
  });

  test("a template with each skill's name filled in", async () => {
    const products = ["acorn", "birch", "cedar", "dogwood", "elm"];
    const line = (name: string) => [
      `${name}-link`,
      `Connect ${name} through the gateway. Manage records, reports and ${name} workflows with stored tokens.`,
    ];
    expect(await judge(Object.fromEntries(products.map(line)))).toEqual([]);
  });

  test("but many rewordings of one skill are no template", async () => {
    const endings = ["daily", "weekly", "quickly", "gently", "precisely", "offline"];
    const copies = Object.fromEntries(endings.map((word, n) => [`sourdough-${n}`, `${BREAD} ${word}`]));
    expect(await judge(copies)).toEqual([`HIGH_OVERLAP ${Object.keys(copies).join(" ")}`]);
  });
});

describe("scope overclaim", () => {
  const owner = { "sharpen-chisels": "Sharpen chisels on a whetstone to a set bevel." };
  const workshop = "Plan a workshop, order timber, schedule glue-ups, track clamps and budgets";

  test("names the borrowed terms, with the claimant first", async () => {
    const { findings } = await checkFiles(
      described({ ...UNRELATED, ...owner, "z-shop": `${workshop}, and sharpen chisels by whetstone.` }),
    );
    expect(findings).toMatchObject([
      {
        rule: "SCOPE_OVERCLAIM",
        skills: ["z-shop", "sharpen-chisels"],
        evidence: { sharedTerms: ["sharpen", "chisels", "whetstone"] },
      },
    ]);
  });

  test("two terms, or a mention by name, claim nothing", async () => {
    expect(await judge({ ...owner, shop: `${workshop}, and sharpen chisels.` })).toEqual([]);
    expect(
      await judge({ ...owner, shop: `${workshop}. Run after sharpen-chisels, once the whetstone dries.` }),
    ).toEqual([]);
  });
});
