import type { Report } from "../report.js";
import { summarise } from "../summary.js";
import { type Line, toned } from "./line.js";

export function headerSection(report: Report): Line[] {
  return [
    toned("strong", `skilltwin ${report.command}: ${summarise(report)}`),
    ...(report.incomplete ?? []).map((reason) => [toned("critical", "Incomplete: "), reason]),
  ];
}
