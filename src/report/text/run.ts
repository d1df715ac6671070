import { shellLine } from "../../base/shell-line.js";
import type { Effect } from "../../sandbox/contract.js";
import { describeLimit } from "../../sandbox/limits.js";
import { type Observation, WORK_FOLDER } from "../../trace/observation.js";
import { indent, type Line } from "./line.js";
import { renderLines } from "./render.js";

/** `git init` copies hundreds of lines of these. */
const SAMPLE_HOOK = /\/\.git\/hooks\/[^/]+\.sample$/;

export function renderRun({ ending, stdout, stderr, effects, files, removed }: Observation): string {
  const block = (title: string, lines: string[]): Line[] => (lines.length ? [title, ...indent(lines)] : []);
  const linesOf = (text: string) => (text ? text.replace(/\n$/, "").split("\n") : []);
  return renderLines([
    ending.type === "exit" ? `Exited with ${ending.status}.` : `It ${describeLimit(ending.limit)}.`,
    ...block("Calls and requests, answered by stand-ins:", effects.map(lineOf)),
    ...block("Printed:", linesOf(stdout)),
    ...block("Printed to stderr:", linesOf(stderr)),
    ...Object.entries(files)
      .filter(([file]) => !SAMPLE_HOOK.test(file))
      .flatMap(([file, text]) => [`Wrote ${file}`, ...indent(linesOf(text))]),
    ...block("Removed:", removed),
  ]);
}

function lineOf(effect: Effect): string {
  if (effect.type === "request") return `${effect.method} ${effect.url} ${effect.body}`.trim();
  const { RUN_AS: user, ...variables } = effect.env ?? {};
  const setting = [
    ...(effect.cwd && effect.cwd !== WORK_FOLDER ? [`cd ${shellLine([effect.cwd])} &&`] : []),
    ...(user ? [shellLine(["sudo", "-u", user])] : []),
    ...Object.entries(variables).map(([name, value]) => `${name}=${shellLine([value])}`),
  ];
  return [...setting, shellLine(effect.argv)].join(" ") + (effect.stdin && ` <<< ${JSON.stringify(effect.stdin)}`);
}
