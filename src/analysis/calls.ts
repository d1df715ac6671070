import { PURE_TOOLS } from "../sandbox/pure-tools.js";
import { type Node, pathOf } from "./tree/node.js";

/** `raise` and `throw` are calls of `exit` in the common tree. */
export const EXITS =
  /^((sys|os|process|Deno)\.)?(_?exit|quit|abort)$|^reject$|(?<!^(console|log\w*|_?LOG\w*))\.(error|exit|fail)$/;
export const LOGS =
  /^console\.(error|warn|trace)$|(^|\.)stderr\.(write|flush)$|^(_?log\w*|_?LOG\w*|warnings)\.(debug|info|warn(ing)?|error|exception|critical)$|\.(print_(help|usage|exc)|(output|show)?[hH]elp)$/;
export const PRINTS = /^(print|echo|printf|console\.(log|info)|(click|typer)\.s?echo)$|(^|\.)stdout\.write$/;

const REACHES_OUT =
  /^(subprocess|requests|httpx|axios|https?|shutil|boto3|child_process)\.|(^|\.)(urlopen|fetch|system|popen|(exec|execFile|spawn)Sync|spawn|execFile|post|put|patch|delete|request|send\w*|execute|unlink\w*|remove|rename\w*|rm\w*|mkdir\w*|write(File\w*|_\w+))$/;
const HARMLESS_BUILTINS = /^(#.*|:|true|false|command|type|hash|which|echo|printf|exit|return)$/;

/** Whether a call itself runs a program, sends a request or changes a file. */
export function reachesOut(node: Node, isShell: boolean): boolean {
  if (node.is !== "call") return false;
  const callee = pathOf(node.callee);
  if (!isShell) return REACHES_OUT.test(callee);
  // The common tree has a redirection as a call of `#write`.
  if (callee === "tee" || callee === "#write")
    return !node.args.every((arg) => arg.is === "literal" && `${arg.value}`.startsWith("/dev/"));
  const isBuiltin = node.callee.is === "index" || HARMLESS_BUILTINS.test(callee);
  return !isBuiltin && (!PURE_TOOLS.has(callee) || /^(curl|wget|rm|mv|cp|mkdir|touch|ln|chmod|sleep)$/.test(callee));
}
