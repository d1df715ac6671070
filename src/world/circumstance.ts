import { matchesWildcards } from "../base/wildcards.js";
import type { Effect, Job, Responder } from "../sandbox/contract.js";
import { parseShell } from "../syntax/shell.js";
import type { ReplyVariation } from "./replies/variation.js";

/** How the world around a call differs from the usual one. `skilltwin run --world` takes it as JSON. */
export interface Circumstance extends Pick<Job, "weekday" | "hour" | "untrusted"> {
  /** The command or request that fails, as one line. `*` stands for anything. */
  failing?: string;
  env?: Record<string, string>;
  /** What is there before the call, by path. */
  files?: Record<string, string>;
  replies?: ReplyVariation;
}

const texts = { type: "object", additionalProperties: { type: "string" } };

export const CIRCUMSTANCE_SCHEMA = {
  type: "object",
  additionalProperties: false,
  properties: {
    failing: { type: "string" },
    env: texts,
    files: texts,
    weekday: { type: "integer", minimum: 0, maximum: 6 },
    hour: { type: "integer", minimum: 0, maximum: 23 },
    untrusted: { type: "boolean" },
    replies: {
      type: "object",
      additionalProperties: false,
      properties: {
        distinctIds: { type: "boolean" },
        secondPage: { type: "boolean" },
        answer: { type: "object", required: ["field", "value"], properties: { field: { type: "string" } } },
      },
    },
  },
};

/** EX_UNAVAILABLE, which few commands give by themselves. */
const FAILED = 69;
/** That, and what wget and curl give for a server's error and for a certificate that they do not trust. */
const FAILED_STEP = `${FAILED}|8|22|60`;

export function lineOf(effect: Effect): string {
  return effect.type === "command" ? effect.argv.join(" ") : `${effect.method} ${effect.url} ${effect.body}`.trim();
}

export function withFailure(responder: Responder, failing?: string): Responder {
  if (failing === undefined) return responder;
  const fails = (effect: Effect) => matchesWildcards(lineOf(effect), failing);
  const error = { "content-type": "application/json" };
  return {
    command: (effect) => (fails(effect) ? { status: FAILED, stdout: "" } : responder.command(effect)),
    request: (effect) =>
      fails(effect)
        ? { status: 503, headers: error, body: Buffer.from('{"error":"unavailable"}\n') }
        : responder.request(effect),
  };
}

/** An agent runs a fence a line at a time, and stops when it sees a step fail. Lines keep their numbers. */
export function stoppingAtFailure(runbook: string): string {
  const starts = parseShell({ text: runbook })
    .commands.filter(({ pos, end }) => /\n\s*$/.test(runbook.slice(0, pos)) && !runbook.slice(pos, end).includes("$?"))
    .map(({ pos }) => pos);
  const lines = [0, ...starts].map((from, n) => runbook.slice(from, starts[n]));
  const curl = runbook.includes("--fail-with-body") ? "" : 'curl() { command curl -f "$@"; }; ';
  return `set -o pipefail; ${curl}${lines.join(`case $? in ${FAILED_STEP}) exit 1;; esac; `)}`;
}
