import type { Place } from "../../analysis/arguments/signature.js";
import { type Given, type Parameter, parameterAt } from "../../analysis/arguments/signature.js";

/** A script whose one input is a JSON request takes its fields as inputs, so that it can be compared with any other. */
export function splitRequest(parameters: Parameter[], calls: Given[]): { parameters: Parameter[]; calls: Given[] } {
  const valued = parameters.filter((parameter) => parameter.takesValue !== false);
  // A request with a default, such as "{}", is optional only to the parser.
  const inputs = valued.length === 1 ? valued : valued.filter((parameter) => parameter.required);
  const [carrier] = inputs;
  if (!carrier || inputs.length > 1 || carrier.place.at === "placeholder") return { parameters, calls };
  const requests = carrier.examples.flatMap((example) => requestIn(example, carrier) ?? []);
  if (requests.length === 0) return { parameters, calls };

  const fields = new Map<string, Parameter>();
  for (const request of requests) {
    for (const [key, value] of Object.entries(request)) {
      const json = jsonTypeOf(value);
      const place: Place = { at: "field", key, carrier: carrier.place, json };
      const field = fields.get(key) ?? parameterAt(place, { names: [key], takesValue: json !== "boolean" });
      field.required = json !== "boolean" && requests.every((other) => key in other);
      if (json === "number")
        field.hints.push({ role: "value", kinds: Number.isInteger(value) ? ["count"] : ["number"] });
      const text = String(value);
      if (json !== "boolean" && !isBlank(text) && !field.examples.includes(text)) field.examples.push(text);
      fields.set(key, field);
    }
  }
  const splitCall = (call: Given): Given => {
    const [request = {}] = requestIn(call.get(carrier) ?? "", carrier) ?? [];
    const values = [...fields]
      .filter(([key]) => key in request && request[key] !== false)
      .map(([key, field]) => [field, isBlank(String(request[key])) ? undefined : String(request[key])] as const);
    return new Map([...call, ...values]);
  };
  return {
    parameters: parameters.flatMap((parameter) => (parameter === carrier ? [...fields.values()] : [parameter])),
    calls: calls.map(splitCall),
  };
}

function jsonTypeOf(value: unknown): "string" | "number" | "boolean" {
  const type = typeof value;
  return type === "string" || type === "boolean" ? type : "number";
}

const isBlank = (text: string) => /^(<.*>|\{.*\}|\.{3}|)$/.test(text);

/** A flat object whose keys the code reads by name. Any other JSON is data. */
function requestIn(example: string, carrier: Parameter): [Record<string, unknown>] | undefined {
  if (!example.trimStart().startsWith("{")) return undefined;
  try {
    const request: Record<string, unknown> = JSON.parse(example);
    const isFlat = Object.values(request).every((value) => typeof value !== "object");
    return isFlat && Object.keys(request).some((key) => carrier.fields?.includes(key)) ? [request] : undefined;
  } catch {
    return undefined;
  }
}
