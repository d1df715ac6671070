import type { Responder } from "../../sandbox/contract.js";
import { cannedCommand, cannedRequest } from "./answer/canned.js";
import { answerCommand } from "./answer/command.js";
import { answerRequest } from "./answer/request.js";
import type { CannedReply } from "./canned.js";
import type { ReplyShape } from "./shape.js";
import type { ReplyVariation } from "./variation.js";

/** Answers from the question, the shape, the variation and the user's canned replies alone: it keeps no state. */
export function createResponder(
  shape: ReplyShape,
  canned: readonly CannedReply[] = [],
  variation: ReplyVariation = {},
): Responder {
  return {
    command: (effect) => cannedCommand(canned, effect) ?? answerCommand(shape, effect, variation),
    request: (effect) => cannedRequest(canned, effect) ?? answerRequest(shape, effect, variation),
  };
}
