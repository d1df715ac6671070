import { hashData } from "../base/hash.js";
import type { Plan } from "../entries/entry.js";
import { variablesAskedFor } from "../entries/revise.js";
import { contentOf } from "../normalise/content.js";
import { maskNoise } from "../normalise/noise.js";
import { type Observation, toObservation } from "../normalise/observation.js";
import { type Step, stepsOf } from "../normalise/steps.js";
import type { Given, Printed } from "../normalise/values.js";
import type { ProbeSet } from "../probes/probe.js";
import type { Responder, Sandbox, SandboxHost, World } from "../sandbox/contract.js";
import { type Failure, failureOf } from "./failure.js";
import { givenOf } from "./given.js";
import { filesOf, type Layout, layOut } from "./layout.js";
import type { Input, Recipe } from "./recipe.js";
import type { Subject } from "./subject.js";

/** What all sessions of one command share. */
export interface Bench {
  host: SandboxHost;
  probes: ProbeSet;
  /** Skill executions made so far. */
  runs: number;
}

/** One call, what it did, and what can be read from that. */
export interface Sample extends Printed {
  layout: Layout;
  observation: Observation;
  steps: Step[];
  /** Set when the call did not end well. It may still have made steps before that. */
  failure?: Failure;
}

const MOST_VARIABLES = 100;

/** One skill in its sandbox, which opens on the first call. No call is made twice. */
export class Session {
  readonly env: Plan["env"];
  /** A time-out says as much about the machine as about the skill, so nothing that followed from one is stored. */
  timedOut = false;
  #sandbox?: Promise<Sandbox>;
  readonly #seen = new Map<string, Promise<Observation>>();

  constructor(
    readonly bench: Bench,
    readonly subject: Subject,
    private readonly responder: Responder,
  ) {
    this.env = { ...subject.plan.env };
  }

  async sample(recipe: Recipe, input: Input): Promise<Sample> {
    const { probes } = this.bench;
    return this.sampleLayout(layOut(probes, recipe, input), givenOf(probes, input), recipe.noisy);
  }

  async sampleLayout(layout: Layout, given: Given, noisy = false): Promise<Sample> {
    const first = await this.#observe(layout, 0);
    const second = noisy && first.ending.type === "exit" ? await this.#observe(layout, 1) : undefined;
    const observation = second?.ending.type === "exit" ? maskNoise(first, second) : (second ?? first);
    const failure = failureOf(observation, given);
    // Only a flood of effects is cut at the same point every time.
    const isCut = observation.ending.type === "limit" && observation.ending.limit !== "effects";
    const steps = isCut ? [] : stepsOf(observation, given.scalars.length ? given.scalars : given.texts);
    return {
      layout,
      given,
      observation,
      steps,
      content: failure ? [] : contentOf(observation),
      ...(failure && { failure }),
    };
  }

  /** Whether the other world changes what this call does. */
  async isNoisy(recipe: Recipe, input: Input): Promise<boolean> {
    const layout = layOut(this.bench.probes, recipe, input);
    const telling = async (world: World) => hashData({ ...(await this.#observe(layout, world)), stderr: "" });
    return (await telling(0)) !== (await telling(1));
  }

  /** Makes up the variables that a refusal asks for. Says whether there were any. */
  learnVariables({ observation }: Sample): boolean {
    const asked = Object.entries(variablesAskedFor(`${observation.stderr}\n${observation.stdout}`));
    const unknown = Object.keys(this.env).length < MOST_VARIABLES ? asked.filter(([name]) => !(name in this.env)) : [];
    Object.assign(this.env, Object.fromEntries(unknown));
    return unknown.length > 0;
  }

  async close(): Promise<void> {
    await (await this.#sandbox?.catch(() => undefined))?.close();
  }

  #observe(layout: Layout, world: World): Promise<Observation> {
    const key = JSON.stringify([
      world,
      this.env,
      layout.calls.map((call) => [call.argv, call.env, call.stdin && Buffer.from(call.stdin).toString("latin1")]),
      layout.placements.map((placement) => [placement.name, "text" in placement ? placement.text : placement.probe.id]),
    ]);
    const observation = this.#seen.get(key) ?? this.#run(layout, world);
    this.#seen.set(key, observation);
    return observation;
  }

  async #run({ calls, placements }: Layout, world: World): Promise<Observation> {
    this.#sandbox ??= this.bench.host.open(this.subject.spec);
    const result = await (await this.#sandbox).run({
      calls: calls.map((call) => ({ ...call, env: { ...this.env, ...call.env } })),
      files: filesOf(placements),
      world,
      responder: this.responder,
    });
    this.bench.runs += result.calls.length;
    const last = result.calls.at(-1);
    if (!last) throw new Error("The sandbox answered a job with no call");
    if (last.ending.type === "limit" && last.ending.limit === "time") this.timedOut = true;
    const fakeTokens = Object.entries(this.env).filter(([name]) => /KEY|TOKEN|SECRET|PASS|COOKIE/i.test(name));
    return toObservation(last, result, [...this.subject.secrets, ...fakeTokens.map(([, value]) => value)]);
  }
}

export function didWork(sample: Sample): boolean {
  return sample.steps.length > 0 || sample.content.length > 0;
}
