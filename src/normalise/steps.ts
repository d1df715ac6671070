import { INPUT_NAME, resultFiles } from "./content.js";
import type { Observation } from "./observation.js";
import { commandParts } from "./steps/command.js";
import { kindOfStep, type StepKind } from "./steps/kind.js";
import { oneLine, type Parts } from "./steps/parts.js";
import { requestParts } from "./steps/request.js";
import { termsOf } from "./tokens.js";

export type { Word } from "./steps/parts.js";

export interface Step extends Parts {
  kind: StepKind;
  /** Made alongside the others, in no order of its own. */
  unordered?: boolean;
}

/** The steps of a call, each once, without logins, version checks and installs. */
export function stepsOf(observation: Observation, inputs: readonly string[]): Step[] {
  const carriesInput = inputMatcher(inputs);
  const steps = new Map<string, Step>();
  const add = (parts: Parts, unordered = observation.unordered) => {
    const step = markInput(parts, carriesInput);
    const kind = kindOfStep(step);
    const key = JSON.stringify([step.program, step.flags, step.words]);
    if (kind !== "preamble") steps.set(key, { ...step, kind, ...(unordered && { unordered }) });
  };
  for (const effect of observation.effects) {
    for (const parts of effect.type === "request" ? requestParts(effect) : commandParts(effect, observation))
      add(parts);
  }
  if (steps.size) for (const parts of systemEdits(observation)) add(parts, true);
  return [...steps.values()];
}

/** Editing a service's settings is as much a step of a runbook as reloading it. */
function systemEdits(observation: Observation): Parts[] {
  return resultFiles(observation)
    .filter(([file]) => /^root\/(etc|opt|srv|usr)\//.test(file))
    .map(([file, text]) => {
      const words = [{ text: file.slice("root".length) }, { text: text.trim(), flag: "text" }];
      return {
        program: "edit",
        request: false,
        flags: ["text"],
        words,
        shown: oneLine(`an edit of ${words[0]?.text}: ${text}`),
      };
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
