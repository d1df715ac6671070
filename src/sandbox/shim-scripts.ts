// The host's answers to the shims, as shell text for them to run.
import { SHIMS, toolPath } from "./commands.js";
import type { CommandReply } from "./contract.js";
import type { Treatment } from "./treatment/treatment.js";

/** The shim that goes on to launch a tool, where that takes more than `exec`. */
const LAUNCHERS = new Map([
  ["find", "dated"],
  ["tar", "dated"],
  ["gzip", "dated"],
  ["zip", "dated"],
  ["openssl", "seeded"],
]);
/** These neither read the clock nor start a program. Sparing them libfaketime pays for asking the host. */
const CLOCKLESS = new Set(["rm", "rmdir", "unlink", "mv", "cp", "ln", "chmod", "truncate", "tee"]);

/** For sandboxes/bin/stand-in. It writes the files itself, so they go only where the skill could put them. */
export function replyScript({ status, stdout, files = {} }: CommandReply): string {
  const writes = Object.entries(files).map(([path, bytes]) =>
    path.endsWith("/")
      ? `mkdir -p -- ${quote(path)}`
      : `${writeText(bytes)} | ${toolPath("install")} -D -m 644 /dev/stdin ${quote(path.replace(/^-/, "./-"))}`,
  );
  const script = `{ ${[...writes, ":"].join("\n")}; } 2>/dev/null\n${writeText(Buffer.from(stdout))}\nexit ${status}`;
  return `${script.length}\n${script}`;
}

/** For sandboxes/bin/ask, which has the tool's arguments in "$@". */
export function treatmentScript(tool: string, treatments: Treatment[]): string {
  const run = launchScript(tool);
  const branches = treatments.map(({ action, ifMissing, recordedArgs, folders = [] }) => {
    const standIn = `${SHIMS}/bin/stand-in ${word(tool)} ${recordedArgs?.map(word).join(" ") ?? '"$@"'}`;
    const record = `${standIn} </dev/null >/dev/null`;
    const quietly = [...folders.map((folder) => `mkdir -p ${word(folder)}`), `(${run})`].join("; ");
    const script = {
      "stand in": `exec ${standIn}`,
      run: `${record}; ${run}`,
      succeed: `${record}; { ${quietly}; } 2>/dev/null; exit 0`,
    }[action];
    if (!ifMissing) return script;
    // A loop, since Bash runs a chain of tests by recursion, and xargs gives thousands of paths.
    return `for __path in ${ifMissing.map(word).join(" ")}; do [[ -e $__path ]] || { ${script}; }; done`;
  });
  return [...branches, run].join("\n");
}

function launchScript(tool: string): string {
  const launcher = LAUNCHERS.get(tool);
  if (launcher) return `source ${SHIMS}/bin/${launcher}`;
  return `${CLOCKLESS.has(tool) ? "unset LD_PRELOAD; " : ""}exec -a ${word(tool)} ${word(toolPath(tool))} "$@"`;
}

/** For text of a `ToolCall`. */
function word(latin1: string): string {
  return `$'${escapeBytes(latin1)}'`;
}

function writeText(bytes: Uint8Array): string {
  return `printf %b '${escapeBytes(Buffer.from(bytes).toString("latin1"))}'`;
}

function quote(text: string): string {
  return word(Buffer.from(text).toString("latin1"));
}

function escapeBytes(latin1: string): string {
  return latin1.replace(/[^ -~]|['\\]/g, (byte) => `\\x${byte.charCodeAt(0).toString(16).padStart(2, "0")}`);
}
