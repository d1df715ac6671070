import { FILE_TOOLS, fileTreatments } from "./files.js";
import { gitTreatments } from "./git.js";
import type { ToolCall, Treatment } from "./treatment.js";

/** What kind of key or certificate is made does not show in its random bytes. */
const MAKES_KEY = /^(gen|req$|ecparam$)/;
/** A folder is joined to each argument, so without these a small question could fill the host's memory. */
const LONGEST_FOLDER = 1024;
const MOST_WORDS = 20_000;

/** Reads what sandboxes/bin/ask sent. */
export function readToolCall(fields: Buffer[]): ToolCall {
  const [cwd = "", home = "", work = ""] = fields
    .slice(0, 3)
    .map((bytes) => bytes.toString("latin1", 0, LONGEST_FOLDER));
  const [tool = "", ...args] = fields.slice(3, MOST_WORDS).map((bytes) => bytes.toString("latin1"));
  return { tool, args, cwd, ownFolders: [home, work] };
}

/** The first that applies is taken. With none, the call is no step. */
export function treatmentsOf(call: ToolCall): Treatment[] {
  if (call.tool === "git") return gitTreatments(call);
  if (call.tool === "openssl") return MAKES_KEY.test(call.args[0] ?? "") ? [{ action: "run" }] : [];
  return FILE_TOOLS.includes(call.tool) ? fileTreatments(call) : [];
}
