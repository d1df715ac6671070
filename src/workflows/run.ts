import { existsSync, readFileSync, statSync } from "node:fs";
import path from "node:path";
import { SkilltwinError } from "../base/errors.js";
import { readJsonText } from "../base/json-file.js";
import { isInside } from "../base/paths.js";
import { readSkill } from "../catalog/read-skill.js";
import { loadConfig } from "../config/config.js";
import { NOTHING_GIVEN } from "../drivers/script/given.js";
import type { Layout, Placement } from "../drivers/script/layout.js";
import { bindCall } from "../entries/bind.js";
import type { Entry, Plan } from "../entries/entry.js";
import { overrideFor } from "../entries/override.js";
import { probeFrom } from "../inputs/seeds.js";
import { PROBE_KINDS, type ProbeSet } from "../probes/probe.js";
import { SKILL_PATH } from "../sandbox/contract.js";
import { redactData } from "../secrets/redact.js";
import type { Observation } from "../trace/observation.js";
import { CIRCUMSTANCE_SCHEMA, type Circumstance } from "../world/circumstance.js";
import { equip } from "./lab/laboratory.js";
import { openAlone } from "./lab/running.js";

export interface RunOptions {
  /** Probes to lay out in the work folder, each as "NAME=PROBE". */
  probe?: string[];
  /** Files to write there, each as "NAME=TEXT". */
  text?: string[];
  /** Files to copy there, under their own names. */
  file?: string[];
  /** Read the command as entries of the plan, each followed by its values as "SLOT=VALUE". */
  entry?: boolean;
  /** Other circumstances, as JSON: a step that fails, a variable, a weekday. */
  world?: string;
  config?: string;
  cwd?: string;
}

export interface RunResult extends Observation {
  schemaVersion: 1;
  skill: string;
  /** Each call and request as one line, logins and version checks left out. */
  steps: string[];
}

/** Makes one call in a skill's sandbox. Nothing is stored. */
export async function run(skillPath: string, command: string[], options: RunOptions = {}): Promise<RunResult> {
  const { cwd = process.cwd() } = options;
  const skill = { ...readSkill(skillPath, cwd), folder: path.resolve(cwd, skillPath.replace(/SKILL\.md$/, "")) };
  const lab = await equip({ settings: (await loadConfig(cwd, options.config, ["."])).behavior });
  const circumstance =
    options.world === undefined ? undefined : readJsonText<Circumstance>(options.world, CIRCUMSTANCE_SCHEMA, "--world");
  const placements = placementsOf(lab.context.probes, options, cwd, skill.folder);
  const argv = command.map((word) => {
    const file = path.resolve(skill.folder, word);
    const isOwnFile =
      /\.\w+$|\//.test(word) && isInside(skill.folder, file) && existsSync(file) && statSync(file).isFile();
    return isOwnFile && !placements.some(({ name }) => name === word)
      ? path.join(SKILL_PATH, path.relative(skill.folder, file))
      : word;
  });
  const session = openAlone(lab, { skill, override: overrideFor(skill, lab.settings.overrides) });
  try {
    const calls = options.entry ? callsOfEntries(session.subject.plan, command) : [{ argv }];
    const call = () => session.sampleLayout({ calls, placements, circumstance }, NOTHING_GIVEN);
    let sample = await call();
    while (sample.failure && !circumstance?.failing && session.learnFrom(sample)) sample = await call();
    const steps = sample.work.map(({ shown }) => shown);
    return { schemaVersion: 1, skill: skill.id, ...redactData({ ...sample.observation, steps }) };
  } finally {
    await session.close();
  }
}

function callsOfEntries({ entries }: Plan, words: string[]): Layout["calls"] {
  const wanted: { entry: Entry; values: Record<string, string[]> }[] = [];
  for (const word of words) {
    const entry = entries.find(({ id }) => id === word);
    const last = wanted.at(-1);
    const [slot = "", value] = word.split(/=(.*)/s);
    if (entry) wanted.push({ entry, values: {} });
    else if (value !== undefined && last?.entry.slots.some(({ name }) => name === slot))
      last.values[slot] = [...(last.values[slot] ?? []), value];
    else
      throw new SkilltwinError(`--entry: "${slot}" is no entry or slot of this skill. \`skilltwin plan\` lists them.`);
  }
  return wanted.map(({ entry, values }) => ({
    ...bindCall(entry, values),
    of: { entry: entry.id, isRunbook: entry.runbook !== undefined, values },
  }));
}

function placementsOf(
  probes: ProbeSet,
  { probe = [], text = [], file = [] }: RunOptions,
  cwd: string,
  folder: string,
): Placement[] {
  return [
    ...probe.map((pair) => {
      const [name, id] = splitPair("--probe", pair);
      const kind = PROBE_KINDS.find((candidate) => id.startsWith(`${candidate}/`));
      const shared = kind && probes.of(kind).find((candidate) => candidate.id === id);
      const [, own] = /^(.+)#\w{4}$/.exec(id) ?? [];
      const isOwn = own !== undefined && isInside(folder, path.join(folder, own));
      const found = isOwn ? probeFrom({ path: own, extension: "" }, { kinds: [] }, folder) : shared;
      if (found?.id !== id)
        throw new SkilltwinError(
          `--probe: there is no probe "${id}". Copy its id from a report, such as ${probes.of("csv")[0]?.id}.`,
        );
      return { name, probe: found };
    }),
    ...text.map((pair) => splitPair("--text", pair)).map(([name, content]) => ({ name, text: content })),
    ...file.map((given) => {
      const source = path.resolve(cwd, given);
      if (!statSync(source, { throwIfNoEntry: false })?.isFile())
        throw new SkilltwinError(`--file: ${given} is not a file.`);
      const content = { type: "binary" as const, bytes: readFileSync(source) };
      return { name: path.basename(source), probe: { id: source, content } };
    }),
  ];
}

function splitPair(flag: string, pair: string): [string, string] {
  const [, name, value = ""] = /^([^=]+)=(.*)$/s.exec(pair) ?? [];
  if (!name || path.isAbsolute(name) || name.split("/").includes("..")) {
    throw new SkilltwinError(`${flag} is "${pair}"; give a name inside the work folder, "=" and a value.`);
  }
  return [name, value];
}
