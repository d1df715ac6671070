import { count } from "../../base/wording.js";
import type { Report } from "../report.js";
import { summarise } from "../summary.js";
import { type Line, toned } from "./line.js";

/** All that a clean catalog gets. */
export function headerSection(report: Report): Line[] {
  const { command, leftOut = [], routing, incomplete = [], notes = [] } = report;
  const parts = [summarise(report)];
  if (leftOut.length > 0) parts.push(`${count(leftOut.length, "folder")} left out`);
  if (routing?.prompts) {
    const share = (amount: number) => `${Math.round((100 * amount) / routing.prompts)}%`;
    const first = `${routing.rankedFirst} of ${count(routing.prompts, "prompt")} (${share(routing.rankedFirst)})`;
    parts.push(`${first} rank their owner first, ${share(routing.tooCloseToCall)} too close to call`);
  }
  return [
    toned("strong", `skilltwin ${command}: ${parts.join("; ")}`),
    ...incomplete.flatMap((reason) => `Incomplete: ${reason}`.split("\n").map((line) => toned("critical", line))),
    ...notes,
  ];
}
