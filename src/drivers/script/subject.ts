import path from "node:path";
import { once } from "es-toolkit/function/once";
import { type Conditions, conditionsIn } from "../../analysis/conditions.js";
import type { Expectation } from "../../analysis/replies/expectation.js";
import { fieldsReadBy } from "../../analysis/replies/infer.js";
import type { SourceFile } from "../../analysis/source-file.js";
import type { Skill } from "../../catalog/skill.js";
import type { Entry, Plan } from "../../entries/entry.js";
import type { Override } from "../../entries/override.js";
import { planSkill } from "../../entries/plan.js";
import { readSources } from "../../entries/sources.js";
import { samplesIn, withBorrowed } from "../../inputs/borrow.js";
import { dictionaryOf } from "../../inputs/dictionary.js";
import { type Seed, seedsOf } from "../../inputs/seeds.js";
import type { SandboxSpec } from "../../sandbox/contract.js";
import { shippedSecrets } from "../../secrets/shipped.js";
import { isOwnWordOf } from "../../trace/fields.js";
import { termsOf } from "../../trace/tokens.js";
import { type ReplyShape, shapeOf } from "../../world/replies/shape.js";
import { neededPluginRoot } from "./plugin-root.js";

export type SkillOnDisk = Skill & { folder: string };

/** All that is read from a skill's folder before it is run. */
export interface Subject {
  name: string;
  plan: Plan;
  spec: SandboxSpec;
  shape: ReplyShape;
  secrets: string[];
  /** Whether its samples are another skill's. The probes have then been tried already. */
  isBorrowing: boolean;
  /** Whether its code starts several things at once. */
  isConcurrent: boolean;
  /** Whether a word occurs in its code. */
  isOwnWord(word: string): boolean;
  /** Its scripts and modules. */
  code: SourceFile[];
  /** What its code decides by. */
  conditions(): Conditions;
  /** What its code may be looking for in a text. */
  dictionary(): string[];
  /** What its code reads from the data files that it parses. */
  fieldsRead(): Expectation;
  seedsOf(entry: Entry): Seed[];
}

const CONCURRENCY =
  /Promise\.(all|any|race)|PoolExecutor|asyncio\.(gather|create_task|TaskGroup)|threading\.Thread|multiprocessing|xargs .*-P|[^&]&[ \t]*$/m;

export function readSubject(skill: SkillOnDisk, override?: Override, lender?: Subject): Subject {
  const sources = readSources(skill.folder);
  const plan = planSkill(skill, { sources, override });
  const lent = lender && samplesIn(lender.plan.entries, path.relative(skill.folder, lender.spec.folder));
  if (lent) plan.entries = plan.entries.map((entry) => withBorrowed(entry, lent));
  const code = sources.filter((source) => source.language !== "markdown");
  const runbooks = plan.entries.flatMap(({ runbook: text }): SourceFile[] =>
    text ? [{ path: "", language: "shell", text }] : [],
  );
  const runnable = [...code, ...runbooks];
  const texts = runnable.map(({ text }) => text);
  // An escape is no part of the word after it: "\nTotal".
  const isOwnWord = isOwnWordOf(new Set(termsOf(texts.join("\n").replace(/\\[nrt]/g, " "))));
  const seeds = new WeakMap<Entry, Seed[]>();
  const { commands, aliases, pythonImports: preload } = plan;
  return {
    name: skill.name,
    plan,
    spec: { folder: skill.folder, pluginRoot: neededPluginRoot(skill, sources), commands, aliases, preload },
    shape: shapeOf(plan.entries.length ? sources : []),
    secrets: plan.entries.length ? [...shippedSecrets(skill.folder), ...(lender?.secrets ?? [])] : [],
    isBorrowing: lender !== undefined,
    code,
    conditions: once(() => conditionsIn(runnable)),
    dictionary: once(() => dictionaryOf(runnable)),
    fieldsRead: once(() => fieldsReadBy(runnable)),
    seedsOf(entry) {
      if (!seeds.has(entry)) seeds.set(entry, seedsOf(entry, skill.folder, isOwnWord));
      return seeds.get(entry) ?? [];
    },
    isConcurrent: texts.some((text) => CONCURRENCY.test(text)),
    isOwnWord,
  };
}
