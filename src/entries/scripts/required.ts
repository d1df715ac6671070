import { isCommandName } from "../../analysis/arguments/names.js";
import type { Given, Parameter } from "../../analysis/arguments/signature.js";

// Which inputs a call cannot do without.

export function isRequired(
  parameter: Parameter,
  inCode: Parameter | undefined,
  shown: boolean[],
  calls: number,
): boolean {
  if (inCode?.declared && inCode.required) return true;
  if (parameter.takesValue === false) return !inCode && shown.length >= Math.max(calls, 2) && shown.every(Boolean);
  // A default of "." leaves a script with nothing to work on, so such a slot is still filled.
  if (parameter.default !== undefined) return /^\.\/?$/.test(parameter.default) && parameter.place.at !== "env";
  if (parameter.hasFallback && parameter.place.at === "flag") return false;
  if (calls === 0)
    return (
      inCode?.required ?? (parameter.position === 0 || (parameter.position !== undefined && parameter.hints.length > 0))
    );
  if (shown.length === 0)
    return (parameter.place.at === "env" || parameter.place.at === "flag") && (inCode?.required ?? false);
  return (
    (shown.length >= calls && shown.every(Boolean)) || (inCode?.required === true && parameter.position === undefined)
  );
}

/** Reading `argv[n]` in search of a flag, or for nothing, gives no positional. Nor is a request for help an input. */
export function dropPhantoms(parameters: Parameter[], given: Given[]): void {
  const isShown = (parameter: Parameter) => parameter.declared || given.some((call) => call.has(parameter));
  const hasFlags = parameters.some(({ place, takesValue }) => place.at === "flag" && takesValue);
  const isPhantom = (parameter: Parameter) => {
    const { position, names, hints, takesValue, spellings } = parameter;
    if (position === undefined) return spellings.includes("-h") && !takesValue;
    const isOperand = parameters.some(({ replaces = Infinity }) => replaces <= position);
    if (isOperand && !given.some((call) => call.has(parameter))) return true;
    if (isModeSpot(parameter, parameters) && (names.length > 0 || !isShown(parameter))) return true;

    const isUnused = names.length + hints.length === 0 && !takesValue && !parameter.isSentence;
    const isFlagValue = parameters.some(
      (other) => other.isFlagSpot && other.position === position - 1 && !isShown(other) && other.names.length === 0,
    );
    return (
      !isShown(parameter) &&
      ((isUnused && (hasFlags || given.length > 0 || !!parameter.isFlagSpot)) || isFlagValue || !!parameter.isUntouched)
    );
  };
  for (const phantom of parameters.filter(isPhantom)) parameters.splice(parameters.indexOf(phantom), 1);
}

/** `case $1 in --list) ...` picks a mode by a flag. Any other word there is only echoed in a refusal. */
function isModeSpot(
  { isFlagSpot, variadic, position = 0, names, hints, examples }: Parameter,
  all: Parameter[],
): boolean {
  const isLast = !all.some((other) => (other.position ?? -1) > position && other.names.length > 0);
  return !!isFlagSpot && !variadic && isLast && hints.length + examples.length === 0 && names.every(isCommandName);
}

/** A script whose inputs are all optional still needs its main one: the first positional, or else its only option. */
export function requireMainInput(parameters: Parameter[]): void {
  const inputs = parameters.filter(({ takesValue, place }) => takesValue !== false && place.at !== "stdin");
  if (inputs.some((parameter) => parameter.required)) return;
  const open = inputs.filter(
    ({ default: fallback, hints }) => fallback === undefined && (inputs.length === 1 || hints.length > 0),
  );
  const first = inputs
    .filter(({ position }) => position !== undefined)
    .toSorted((a, b) => (a.position ?? 0) - (b.position ?? 0))[0];
  const isPiped = parameters.some(({ place, required }) => place.at === "stdin" && required);
  const main =
    first ?? (open.length === 1 && !parameters.some(({ place }) => place.at === "stdin") ? open[0] : undefined);
  if (main && main.default === undefined && !isPiped && (first || !main.hasFallback)) main.required = true;
}

/** A script that takes a file or else reads stdin does not need both. */
export function settleStdin(parameters: Parameter[]): void {
  const stdin = parameters.find((parameter) => parameter.place.at === "stdin");
  const others = parameters.filter((parameter) => parameter !== stdin && parameter.takesValue !== false);
  const isShown = !stdin || stdin.examples.length + stdin.names.length > 0;
  if (!isShown && others.some(({ position, required }) => position !== undefined && required)) stdin.required = false;
}

/** A positional before a required one is required too, and none can follow one that takes all the rest. */
export function settlePositionals(parameters: Parameter[]): void {
  const rest = Math.min(
    ...parameters.map(({ variadic, declared, position }) => (variadic && !declared ? (position ?? 99) : 99)),
  );
  for (const unreachable of parameters.filter(({ position }) => (position ?? 0) > rest))
    parameters.splice(parameters.indexOf(unreachable), 1);
  const last = Math.max(...parameters.map((parameter) => (parameter.required ? (parameter.position ?? -1) : -1)));
  for (const parameter of parameters) if ((parameter.position ?? last + 1) < last) parameter.required = true;
}
