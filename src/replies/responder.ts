import type { Responder } from "../sandbox/contract.js";
import { cannedCommand, cannedRequest } from "./answer/canned.js";
import { answerCommand } from "./answer/command.js";
import { answerRequest } from "./answer/request.js";
import type { CannedReply } from "./canned.js";
import type { ReplyShape } from "./shape.js";

/** Answers from the question, the shape and the user's canned replies alone: it keeps no state. */
export function createResponder(shape: ReplyShape, canned: readonly CannedReply[] = []): Responder {
  return {
    command: (effect) => cannedCommand(canned, effect) ?? answerCommand(shape, effect),
    request: (effect) => cannedRequest(canned, effect) ?? answerRequest(shape, effect),
  };
}
