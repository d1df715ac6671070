import { INPUT_NAME } from "./content.js";
import type { Observation } from "./observation.js";
import { commandParts } from "./steps/command.js";
import { FILE_TOOL, fileSteps, isHousekeeping } from "./steps/files.js";
import { isIncidental, kindOfStep, type StepKind } from "./steps/kind.js";
import { addField, type Parts } from "./steps/parts.js";
import { requestParts } from "./steps/request.js";
import { timeOffsets } from "./steps/times.js";
import { termsOf } from "./tokens.js";

export type { Word } from "./steps/parts.js";

export interface Step extends Parts {
  kind: StepKind;
  /** Made alongside the others, in no order of its own. */
  unordered?: boolean;
}

/** These choose the cluster for the commands after them. */
const CHOOSES_CLUSTER = /^(update-kubeconfig|get-credentials)$/;
/** A loop that waits makes its steps any number of times. */
const MOST_REPEATS = 2;
/** A call that prints more has a result of its own, whatever it also does to a file. */
const LONGEST_NOTICE = 200;

/** The steps of a call, without logins, version checks, installs and retries. `unmasked` is the call before its noise was masked. */
export function stepsOf(observation: Observation, inputs: readonly string[], unmasked = observation): Step[] {
  const carriesInput = inputMatcher(inputs);
  const steps: Step[] = [];
  const add = (parts: Parts, unordered = observation.unordered) => {
    const step = markInput(parts, carriesInput);
    const kind = kindOfStep(
      step,
      steps.some((earlier) => earlier.kind === "write"),
    );
    if (kind !== "preamble") steps.push({ ...step, kind, ...(unordered && { unordered }) });
  };
  const recorded = observation.effects
    .flatMap((effect, n) => {
      const all = effect.type === "request" ? requestParts(effect) : commandParts(effect, observation);
      const offsets = unmasked === observation ? [] : timeOffsets(unmasked.effects[n] ?? effect, effect);
      for (const parts of all) for (const offset of offsets) addField(parts, "time offset", offset);
      return all;
    })
    .filter((parts) => !isHousekeeping(parts, observation));
  for (const parts of withCluster(recorded)) add(parts);
  const hasResult = observation.stdout.length > LONGEST_NOTICE;
  if (steps.every((step) => isIncidental(step) || (hasResult && FILE_TOOL.test(step.program)))) return [];
  for (const parts of fileSteps(observation, recorded)) add(parts, true);
  return withoutRetries(steps);
}

/** Fetching a cluster's credentials is no step, but says where the next ones go. */
function withCluster(recorded: Parts[]): Parts[] {
  let cluster = "";
  return recorded.map((parts) => {
    const at = parts.words.findIndex(({ text }) => CHOOSES_CLUSTER.test(text));
    const named =
      at < 0 ? undefined : parts.words.slice(at + 1).find(({ flag }) => !flag || /^(-n|--name)$/.test(flag));
    cluster = named?.text ?? cluster;
    if (!/^(kubectl|helm)$/.test(parts.program)) return parts;
    const aimed = structuredClone(parts);
    addField(aimed, "cluster", cluster, true);
    return aimed;
  });
}

/** A step made again counts again only if something else has been changed since. */
function withoutRetries(steps: Step[]): Step[] {
  const counts = new Map<string, number>();
  const sinceChange = new Set<string>();
  return steps.filter((step) => {
    const key = JSON.stringify([step.program, step.flags, step.words]);
    const count = counts.get(key) ?? 0;
    if (sinceChange.has(key) || count >= (step.unordered ? 1 : MOST_REPEATS)) return false;
    if (step.kind === "write") sinceChange.clear();
    sinceChange.add(key);
    counts.set(key, count + 1);
    return true;
  });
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

export function describeStep({ request, shown }: Step): string {
  return `${request ? "sends" : "runs"}: ${shown}`;
}
