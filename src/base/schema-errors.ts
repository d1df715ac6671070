import type { ErrorObject } from "ajv";
import { clip } from "./wording.js";

const MOST_SHOWN = 8;
// These only say that a branch failed; the branch's own error says why.
const WRAPPERS = new Set(["if", "anyOf", "oneOf", "propertyNames"]);
const TYPE_NAMES: Record<string, string> = {
  array: "a list",
  boolean: "true or false",
  integer: "a whole number",
  number: "a number",
  object: "an object",
  string: "a string",
};

/** A line for each mistake: the option, what it holds and what is wanted. */
export function explainSchemaErrors(errors: ErrorObject[], label: string): string {
  const lines = [...new Set(errors.filter((error) => !WRAPPERS.has(error.keyword)).map(explain))];
  const rest = lines.length > MOST_SHOWN ? [`and ${lines.length - MOST_SHOWN} more mistakes.`] : [];
  return [...lines.slice(0, MOST_SHOWN), ...rest].map((line) => `${label}: ${line}`).join("\n");
}

function explain(error: ErrorObject): string {
  const { keyword, params, parentSchema, instancePath } = error;
  if (keyword === "required") {
    const example = exampleOf(parentSchema?.properties?.[params.missingProperty]);
    return `${optionName(instancePath, params.missingProperty)} is missing; add it${example}.`;
  }
  if (keyword === "additionalProperties") {
    const known = Object.keys(parentSchema?.properties ?? {}).filter((key) => key !== "$schema");
    return `${optionName(instancePath, params.additionalProperty)} is unknown; the options there are ${known.join(", ")}.`;
  }
  return `${optionName(instancePath)} is ${clip(JSON.stringify(error.data), 60)}; ${wanted(error)}.`;
}

function wanted({ keyword, params, message, parentSchema }: ErrorObject): string {
  const example = exampleOf(parentSchema);
  if (keyword === "const") return `give ${JSON.stringify(params.allowedValue)}`;
  if (keyword === "enum") return `give one of ${params.allowedValues.join(", ")}`;
  if (keyword === "pattern" && params.pattern === "\\S") return `it must not be blank`;
  if (keyword !== "type") return `it ${message}${example}`;
  const types: string[] = [params.type].flat();
  return `give ${types.map((type) => TYPE_NAMES[type] ?? type).join(" or ")}${example}`;
}

function exampleOf(schema?: Record<string, unknown>): string {
  const example = schema?.const ?? (schema?.examples as unknown[] | undefined)?.[0];
  return example === undefined ? "" : `, such as ${JSON.stringify(example)}`;
}

function optionName(pointer: string, last?: string): string {
  const keys = pointer
    .split("/")
    .slice(1)
    .map((key) => key.replaceAll("~1", "/").replaceAll("~0", "~"));
  const name = [...keys, ...(last === undefined ? [] : [last])]
    .map((key) => (/^\d+$/.test(key) ? `[${key}]` : `.${key}`))
    .join("")
    .replace(/^\./, "");
  return name ? `"${name}"` : "the whole file";
}
