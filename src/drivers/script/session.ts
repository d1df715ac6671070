import pLimit from "p-limit";
import { hashData } from "../../base/hash.js";
import { variablesAskedFor } from "../../entries/asked-variables.js";
import type { ProbeSet } from "../../probes/probe.js";
import type { Job, JobResult, Responder, Sandbox, SandboxHost, World } from "../../sandbox/contract.js";
import { describeLimit } from "../../sandbox/limits.js";
import type { Given } from "../../trace/fields.js";
import { maskNoise } from "../../trace/noise.js";
import { type Observation, saidIn, withoutOrder } from "../../trace/observation.js";
import { type Trace, traceOf } from "../../trace/trace.js";
import type { ReplyVariation } from "../../world/replies/variation.js";
import { type Allowance, Budget, OverBudget } from "./budget.js";
import { Coverage } from "./coverage.js";
import { givenOf } from "./given.js";
import { runJob, type Supplies } from "./job.js";
import { type Layout, layOut } from "./layout.js";
import { settingsAskedFor } from "./missing-file.js";
import type { Input, Recipe } from "./recipe.js";
import type { RunMemory } from "./run-memory.js";
import type { Subject } from "./subject.js";
import { kindOfRun, timed } from "./waits.js";

/** What all sessions of one command share. */
export interface RunContext {
  host: SandboxHost;
  probes: ProbeSet;
  memory: RunMemory;
  /** Skill executions made so far. */
  runs: number;
}

/** A trace, with what it takes to show and repeat its call. */
export interface Sample extends Trace {
  layout: Layout;
  /** The values to mask wherever the layout is shown. */
  secrets: readonly string[];
}

const MOST_LESSONS = 8;

/** One skill in its sandbox, which opens on the first call. No call is made twice. */
export class Session {
  supplies: Supplies;
  /** A lost call says more about the machine than about the skill, so nothing that followed from one is stored. */
  hasLostCall = false;
  /** How many of its runs did not end well. */
  failedRuns = 0;
  readonly budget: Budget;
  /** Each limit that a call reached. */
  readonly limits = new Set<string>();
  readonly coverage = new Coverage();
  /** By entry, the call with the smallest number that hit a limit. */
  readonly #ceilings = new Map<string, { size: number; observation: Observation }>();
  /** Calls are charged in the order in which they were asked for, so the same one is always the last. */
  readonly #inTurn = pLimit(1);
  /** The calls that were made while lines were not traced. */
  readonly #untraced: Layout[] = [];
  #tracesLines = false;
  #lessons = 0;
  #sandbox?: Promise<Sandbox>;
  readonly #seen = new Map<string, Promise<Observation>>();

  constructor(
    readonly context: RunContext,
    readonly subject: Subject,
    private readonly respond: (variation?: ReplyVariation) => Responder,
    allowance: Allowance,
    private readonly stage: "screening" | "comparing" = "screening",
  ) {
    this.budget = new Budget(allowance);
    this.supplies = { env: subject.plan.env, files: subject.plan.homeFiles ?? {} };
  }

  /** Whether later calls note the lines that they reach. That is slow, and only of use once two entries agree. */
  traceLines(isOn: boolean): void {
    this.#tracesLines = isOn;
  }

  /** Makes the calls whose lines went unnoted again, until `isEnough`. */
  async traceEarlierCalls(isEnough: () => boolean): Promise<void> {
    this.traceLines(true);
    while (this.#untraced.length) {
      const layout = this.#untraced.shift() as Layout;
      const before = this.coverage.extent;
      await this.#inTurn(() => this.#run(layout, 0));
      if (this.coverage.extent !== before && isEnough()) return;
    }
  }

  async sample(recipe: Recipe, input: Input): Promise<Sample> {
    const { probes } = this.context;
    return this.sampleLayout(layOut(probes, recipe, input), givenOf(probes, input), recipe.noisy);
  }

  async sampleLayout(layout: Layout, given: Given, noisy = false): Promise<Sample> {
    const first = await this.#observe(layout, 0);
    const second = noisy && mayHoldNoise(first) ? await this.#observe(layout, 1) : undefined;
    const observation = second?.ending.type === "exit" ? maskNoise(first, second) : (second ?? first);
    return { ...traceOf(observation, given), layout, secrets: this.subject.secrets };
  }

  /** Whether the other world changes what this call does. */
  async isNoisy(recipe: Recipe, input: Input): Promise<boolean> {
    const layout = layOut(this.context.probes, recipe, input);
    const telling = async (world: World) => hashData({ ...(await this.#observe(layout, world)), stderr: "" });
    return (await telling(0)) !== (await telling(1));
  }

  /** Makes up the variables and settings files that a refusal asks for. Says whether there were any. */
  learnFrom({ observation }: Sample): boolean {
    const said = saidIn(observation);
    const known = this.supplies;
    const asked: Supplies = { env: variablesAskedFor(said), files: settingsAskedFor(said, this.respond()) };
    const part = (["env", "files"] as const).find((kind) =>
      Object.keys(asked[kind]).some((name) => !(name in known[kind])),
    );
    if (!part || ++this.#lessons > MOST_LESSONS) return false;
    this.supplies = { ...known, [part]: { ...asked[part], ...known[part] } };
    return true;
  }

  async close(): Promise<void> {
    await this.#inTurn(async () => (await this.#sandbox?.catch(() => undefined))?.close());
  }

  #observe(layout: Layout, world: World): Promise<Observation> {
    const key = JSON.stringify([
      world,
      this.supplies,
      layout.circumstance,
      layout.calls.map((call) => [call.argv, call.env, call.stdin && Buffer.from(call.stdin).toString("latin1")]),
      layout.placements.map((placement) => [placement.name, "text" in placement ? placement.text : placement.probe.id]),
    ]);
    const observation = this.#seen.get(key) ?? this.#inTurn(() => this.#run(layout, world));
    this.#seen.set(key, observation);
    return observation;
  }

  async #run(layout: Layout, world: World): Promise<Observation> {
    const { entry = "", values = {} } = layout.calls.at(-1)?.of ?? {};
    // Work that grows with a number, or with the length of a list, would hit the same limit on every larger one.
    const size = Math.max(0, ...Object.values(values).map(sizeOf));
    const ceiling = this.#ceilings.get(entry);
    if (ceiling && size >= ceiling.size) return ceiling.observation;
    if (this.budget.exhausted) throw new OverBudget();
    const { subject, supplies } = this;
    const tracesLines = this.#tracesLines;
    const execute = async (job: Job) => {
      const result = await this.#execute(job);
      this.context.runs += layout.calls.length;
      return result;
    };
    const recallOrRun = (job: Job) => this.context.memory.recallOrRun(subject.spec.folder, job, execute);
    const { reached, ...observation } = await runJob(recallOrRun, {
      layout,
      world,
      supplies,
      responder: this.respond(layout.circumstance?.replies),
      tracesLines,
      secrets: subject.secrets,
    });
    if (!tracesLines && !world && observation.ending.type === "exit") this.#untraced.push(layout);
    for (const [path, reach] of Object.entries((tracesLines && reached) || {})) this.coverage.add(path || entry, reach);
    this.failedRuns += Number(observation.ending.type !== "exit" || observation.ending.status !== 0);
    this.budget.charge(layout.calls.length, observation);
    if (observation.ending.type === "limit") {
      this.limits.add(`${entry} ${describeLimit(observation.ending.limit)}`.trim());
      this.hasLostCall ||= observation.ending.limit === "lost";
      if (size) this.#ceilings.set(entry, { size, observation });
    }
    return subject.isConcurrent ? withoutOrder(observation) : observation;
  }

  async #execute(job: Job): Promise<JobResult> {
    this.#sandbox ??= timed(this.context.host.open(this.subject.spec), () => "sandboxes opened");
    return timed((await this.#sandbox).run(job), (result) => `${this.stage}: ${kindOfRun(result)}`);
  }
}

/** A bare complaint is never compared. */
function mayHoldNoise({ ending, stdout, effects, files }: Observation): boolean {
  return ending.type === "exit" && Boolean(!ending.status || stdout || effects.length || Object.keys(files).length);
}

function sizeOf(value: string | string[]): number {
  const numbers = String(value)
    .trim()
    .split(/[\s,]+/)
    .map(Number);
  if (numbers.some(Number.isNaN)) return 0;
  return numbers.length > 1 ? numbers.length : Math.abs(numbers[0] ?? 0);
}
