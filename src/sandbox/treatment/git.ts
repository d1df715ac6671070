import { PLUGIN_PATH, SKILL_PATH } from "../contract.js";
import { startsIn, type ToolCall, type Treatment } from "./treatment.js";

const TAKES_VALUE = /^(-[Cc]|--git-dir|--work-tree|--namespace)$/;
const NEEDS_REMOTE =
  /^(push|fetch|pull|clone|ls-remote|send-email|lfs) |^(remote (update|prune)|submodule (add|update))$/;
/** A later push does not show how the history came about. */
const MAKES_HISTORY = /^(commit|merge|rebase|reset|revert|cherry-pick|clean) |^tag ./s;
const TAKES_BRANCH = /^(checkout|switch|branch)$/;

/** Local git is real. What would reach a remote, or a checkout on a server, gets a stand-in. */
export function gitTreatments({ args, cwd, ownFolders }: ToolCall): Treatment[] {
  let folder = cwd;
  let start = 0;
  while (args[start]?.startsWith("-")) {
    const [option = "", value = ""] = args.slice(start, start + 2);
    if (option === "-C" && value.startsWith("/")) folder = value;
    start += TAKES_VALUE.test(option) ? 2 : 1;
  }
  const [verb = "", ...operands] = args.slice(start);
  const ofVerb = verbTreatments(verb, operands);
  if (startsIn(["/tmp", SKILL_PATH, PLUGIN_PATH, ...ownFolders], folder)) return ofVerb;
  return [{ action: "stand in", ifMissing: [`${folder}/.git`] }, ...ofVerb];
}

function verbTreatments(verb: string, operands: string[]): Treatment[] {
  const opening = `${verb} ${operands[0] ?? ""}`;
  if (NEEDS_REMOTE.test(opening)) return [{ action: "stand in" }];
  if (MAKES_HISTORY.test(opening)) return [{ action: "run" }];
  const startsFromRemote = TAKES_BRANCH.test(verb) && operands.some((word) => word.startsWith("origin/"));
  return startsFromRemote ? [{ action: "run", recordedArgs: ["checkout", ...operands] }] : [];
}
