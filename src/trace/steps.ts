import type { Effect } from "../sandbox/contract.js";
import { FILE_TOOLS } from "../sandbox/treatment/files.js";
import { INPUT_NAME } from "./content.js";
import type { Observation } from "./observation.js";
import { commandParts } from "./steps/command.js";
import { fileSteps, isHousekeeping } from "./steps/files.js";
import { isIncidental, kindOfStep, type StepKind } from "./steps/kind.js";
import { addField, emptyParts, type Parts } from "./steps/parts.js";
import { requestParts } from "./steps/request.js";
import { timeOffsets } from "./steps/times.js";
import { termsOf } from "./tokens.js";

export type { Word } from "./steps/parts.js";

export interface Step extends Parts {
  kind: StepKind;
  /** The place of the command or request that made it. Absent for a wait or a changed file, whose turn is not known. */
  effect?: number;
  /** Made alongside the others, in no order of its own. */
  atOnce?: boolean;
}

/** These choose the cluster for the commands after them. */
const CHOOSES_CLUSTER = /^(update-kubeconfig|get-credentials)$/;
/** A call that prints more has a result of its own, whatever it also does to a file. */
const LONGEST_NOTICE = 200;
const SHORTEST_WAIT = 1;

/** All that a call did outside itself, in order: logins, repeats and waits too. */
export function stepsOf(observation: Observation, inputs: readonly string[]): Step[] {
  const { effects, unmasked = effects, waited = 0, unordered } = observation;
  const carriesInput = inputMatcher(inputs);
  const steps: Step[] = [];
  let [clock, cluster, hasChanged] = [0, "", false];
  const add = (parts: Parts, place: Partial<Step>) => {
    const step = markInput(parts, carriesInput);
    const kind = isHousekeeping(parts, observation) ? "housekeeping" : kindOfStep(step, hasChanged);
    hasChanged ||= kind === "write";
    steps.push({ ...step, kind, ...place });
  };
  effects.forEach((effect, n) => {
    const { at = clock } = effect;
    if (at > clock && !unordered) steps.push(waitOf(at - clock, at - clock < SHORTEST_WAIT));
    clock = Math.max(clock, at);
    const offsets = unmasked === effects ? [] : timeOffsets(unmasked[n] ?? effect, effect);
    for (const parts of effect.type === "request" ? requestParts(effect) : commandParts(effect, observation)) {
      for (const offset of offsets) addField(parts, "time offset", offset);
      cluster = clusterChosenBy(parts) ?? cluster;
      if (/^(kubectl|helm)$/.test(parts.program)) addField(parts, "cluster", cluster, true);
      add(parts, { effect: n, ...(unordered && { atOnce: true }) });
    }
  });
  if (waited > clock && effects.length) steps.push(waitOf(waited - clock, true));
  const recorded = steps.filter(({ kind }) => kind !== "housekeeping");
  for (const parts of fileSteps(observation, recorded)) add(parts, {});
  return steps;
}

/** The steps of one command or request that was read, and not run. */
export function stepsOfEffect(effect: Effect): Step[] {
  return stepsOf(
    { ending: { type: "exit", status: 0 }, stdout: "", stderr: "", effects: [effect], files: {}, removed: [] },
    [],
  );
}

/** The distinct steps that are a job done on something outside. None for a tool that only works on its own files. */
export function workIn(steps: Step[], { stdout }: Observation): Step[] {
  const work = steps.filter(({ kind }) => kind === "read" || kind === "write");
  const isLocal = (step: Step) =>
    step.effect === undefined ||
    isIncidental(step) ||
    (stdout.length > LONGEST_NOTICE && FILE_TOOLS.includes(step.program));
  return work.every(isLocal) ? [] : [...new Map(work.map((step) => [keyOf(step), step])).values()];
}

export function keyOf({ program, flags, words }: Step): string {
  return JSON.stringify([program, flags, words]);
}

function waitOf(exact: number, isPause: boolean): Step {
  const seconds = String(Number(exact.toPrecision(3)));
  const parts = emptyParts("wait");
  addField(parts, "duration", seconds);
  return { ...parts, kind: isPause ? "pause" : "wait", shown: `${seconds} s` };
}

/** Fetching a cluster's credentials is a login, but says where the next steps go. */
function clusterChosenBy({ words }: Parts): string | undefined {
  const at = words.findIndex(({ text }) => CHOOSES_CLUSTER.test(text));
  return at < 0 ? undefined : words.slice(at + 1).find(({ flag }) => !flag || /^(-n|--name)$/.test(flag))?.text;
}

function markInput(parts: Parts, carriesInput: (text: string) => boolean): Parts {
  const words = parts.words.map((word) => (carriesInput(word.text) ? { ...word, input: true } : word));
  if (!parts.request || !carriesInput(parts.program)) return { ...parts, words };
  // A host that comes from the input is no fixed target.
  const [method = "", host = ""] = parts.program.split(" ");
  return { ...parts, program: method, words: [{ text: host, input: true }, ...words] };
}

function inputMatcher(inputs: readonly string[]): (text: string) => boolean {
  const spaced = (text: string) => ` ${termsOf(text).join(" ")} `;
  const wanted = inputs.map(spaced).filter((input) => input.trim());
  const urls = inputs.flatMap((input) => (URL.canParse(input) ? [new URL(input)] : []));
  const urlParts = new Set(urls.flatMap((url) => [...url.pathname.split("/"), ...url.searchParams.values()]));
  return (text) =>
    text.includes(INPUT_NAME) ||
    urlParts.has(text) ||
    urls.some((url) => url.hostname && text.includes(url.hostname)) ||
    wanted.some((input) => spaced(text).includes(input));
}

export function describeStep({ request, kind, shown }: Step): string {
  if (kind === "wait" || kind === "pause") return `waits: ${shown}`;
  return `${request ? "sends" : "runs"}: ${shown}`;
}
