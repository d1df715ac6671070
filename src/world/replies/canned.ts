/** A reply of the user's own, from `behavior.replies`. The first that matches wins over any inferred reply. */
export type CannedReply = CannedCommand | CannedRequest;

interface CannedCommand {
  /** A program's name, then words that must follow in that order, with any others between. `*` matches anything. */
  command: string;
  /** Anything but a string is printed as JSON. */
  stdout?: unknown;
  status?: number;
}

interface CannedRequest {
  /** Such as "GET https://api.example.com/v1/jobs/*". The method, scheme and query are optional. */
  request: string;
  /** Anything but a string is sent as JSON. */
  body?: unknown;
  status?: number;
  headers?: Record<string, string>;
}

const pattern = { type: "string", pattern: "\\S" };

/** The JSON schema of one `CannedReply`. */
export const CANNED_REPLY_SCHEMA = {
  type: "object",
  if: { properties: { request: true }, required: ["request"] },
  // biome-ignore lint/suspicious/noThenProperty: a JSON Schema keyword
  then: {
    additionalProperties: false,
    properties: {
      request: pattern,
      body: true,
      status: { type: "integer", minimum: 200, maximum: 599 },
      headers: {
        type: "object",
        propertyNames: { type: "string", pattern: "^[\\w-]+$" },
        additionalProperties: { type: "string", pattern: "^[ -~]*$" },
      },
    },
  },
  else: {
    required: ["command"],
    additionalProperties: false,
    properties: { command: pattern, stdout: true, status: { type: "integer", minimum: 0, maximum: 255 } },
  },
};
