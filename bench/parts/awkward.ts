import path from "node:path";
import { groupBy } from "../../dist/base/group-by.js";
import { BUDGETS } from "../../dist/drivers/script/budget.js";
import type { Report } from "../../dist/index.js";
import { generateAwkwardCatalog } from "../awkward-catalog.js";
import { inMegabytes, inSeconds, type Part } from "../bench.js";
import { measureReport } from "../measure.js";

const TARGET_MEGABYTES = 1024;
const NAMES_SHOWN = 4;

/** A cold and a cached sweep of skills that are large, slow, chatty, exponential or nearly alike. */
export const awkward: Part = async function* ({ work }) {
  const folder = path.join(work, "awkward");
  const { length } = generateAwkwardCatalog(folder);
  const sweep = () => measureReport(["sweep", folder, "--cache-dir", `${folder}-store`], work);
  const cold = await sweep();
  yield {
    work: `cold sweep of ${length} awkward skills`,
    measured: `${inSeconds(cold)}, ${inMegabytes(cold)}`,
    target: `≤ ${TARGET_MEGABYTES} MB`,
    isMet: cold.megabytes <= TARGET_MEGABYTES,
  };
  const { stats, findings, unfinished = [] } = cold.report;
  // A report does not say how many pairs were compared, so only those that it must have compared are counted.
  const compared = [...findings.filter(({ rule }) => rule.startsWith("BEHAVIOR_")), ...unfinished];
  const pairs = compared.reduce((sum, { skills }) => sum + skills.length - 1, 0);
  const allowed = length * BUDGETS.skill.runs + pairs * BUDGETS.pair.runs;
  yield {
    work: "its runs",
    measured: String(stats.runs),
    target: `≤ ${allowed}, the budgets of ${length} skills and ${pairs} reported pairs`,
    isMet: stats.runs <= allowed,
  };
  const cached = await sweep();
  yield {
    work: "second sweep of them",
    measured: `${inSeconds(cached)}, ${inMegabytes(cached)}, ${cached.report.stats.runs} runs`,
    target: "no runs",
    isMet: cached.report.stats.runs === 0,
  };
  for (const [limit, reached] of groupBy(limitsOf(cold.report), ({ limit }) => limit)) {
    const names = reached.slice(0, NAMES_SHOWN).map(({ ids }) => ids.map((id) => path.basename(id)).join(" with "));
    yield {
      work: limit,
      measured: `${reached.length}: ${names.join(", ")}${reached.length > NAMES_SHOWN ? ", …" : ""}`,
    };
  }
};

function limitsOf({ skills, unfinished = [] }: Report): { limit: string; ids: string[] }[] {
  const ofSkills = skills.flatMap(({ id, behavior }) => {
    const cuts = ("cuts" in behavior && behavior.cuts) || [];
    const ending =
      behavior.status === "unobserved" && behavior.cause === "limit" ? [`unobserved: ${behavior.reason}`] : [];
    return [...cuts.map((cut) => `cut: ${cut}`), ...ending].map((limit) => ({ limit, ids: [id] }));
  });
  return [...ofSkills, ...unfinished.map(({ skills, reason }) => ({ limit: `unfinished: ${reason}`, ids: skills }))];
}
