import { PLAIN_ROUNDS } from "../observe/recipe.js";
import { SIDES } from "./pair.js";
import type { Difference } from "./relation.js";
import type { Trial } from "./wiring.js";

/** Something that one side can do and the other can't, with a trial that shows it. */
export interface Extra extends Difference {
  trial?: Trial;
}

export interface Outcome {
  trial: Trial;
  result: "agree" | "differ" | "no-evidence";
  differences: Difference[];
  /** From 0 to 1: a runbook that lacks one step differs on every input, and is still mostly the same. */
  likeness?: number;
}

/** What a set of trials says of two entries. */
export interface Judgement {
  /** Whether they do one job. If not, the rest means nothing. */
  related: boolean;
  outcomes: Outcome[];
  extras: Extra[];
  level: "content" | "effects";
  /** One of them stopped on a made-up reply, so what it does next is unknown. */
  unfinished?: boolean;
}

export function share<T>(items: readonly T[], test: (item: T) => unknown): number {
  return items.length && items.filter(test).length / items.length;
}

/** Fewer different results than this, and agreement may be chance. */
const FEWEST_RESULTS = 3;

/** Siblings part at the edges and agree on ordinary input; different jobs only coincide now and then. */
export function isOneJob(outcomes: Outcome[], agrees = (outcome: Outcome) => outcome.result === "agree"): boolean {
  const telling = outcomes.filter(({ result, trial }) => result !== "no-evidence" && trial.origin !== "guess");
  const results = new Set(telling.filter(agrees).map(({ trial }) => trial.samples[0].content.join("\n")));
  const plain = telling.filter(({ trial }) => trial.origin === "plain");
  const enough = results.size >= Math.min(FEWEST_RESULTS, telling.length);
  // One that only ever misses things which the other finds needs fewer exact matches.
  const differing = telling.filter(({ differences }) => differences.length);
  const isOneWay = SIDES.some(
    (one) => share(differing, ({ differences }) => differences.every(({ side }) => side === one)) >= 0.85,
  );
  // The leading probes show each variety of a kind equally often; the later ones need not.
  const ordinary = Math.max(share(plain, agrees), isOneWay ? share(plain.slice(0, PLAIN_ROUNDS), agrees) : 0);
  const mostlyAgrees = ordinary >= 0.5 || share(telling, agrees) >= (isOneWay ? 0.25 : 0.4);
  return results.size > 0 && enough && mostlyAgrees;
}

/** Any difference decides; with none, only a trial that could have shown one is an agreement. */
export function resultFor(differences: Difference[], isTelling: boolean): Outcome["result"] {
  if (differences.length) return "differ";
  return isTelling ? "agree" : "no-evidence";
}

export function isPlainAndTelling({ trial, result }: Outcome): boolean {
  return trial.origin === "plain" && result !== "no-evidence";
}

export function withResult(outcomes: Outcome[], wanted: Outcome["result"]): Outcome[] {
  return outcomes.filter(({ result }) => result === wanted);
}
