import os from "node:os";
import { SkilltwinError } from "../base/errors.js";
import { packagePath } from "../base/package-path.js";

/** A repository's own config may name programs to run. These settings outrank it. */
const SAFE_SETTINGS: Record<string, string> = {
  "core.fsmonitor": "false",
  "core.hooksPath": os.devNull,
  "log.showSignature": "false",
  "log.showRoot": "true",
  "log.follow": "false",
  "safe.bareRepository": "explicit",
};

const SAFE_ENVIRONMENT = {
  // A partial clone fetches missing objects by itself, through a transport that its config chooses.
  GIT_NO_LAZY_FETCH: "1",
  GIT_ALLOW_PROTOCOL: "",
  GIT_OPTIONAL_LOCKS: "0",
  GIT_LITERAL_PATHSPECS: "1",
  GIT_TERMINAL_PROMPT: "0",
  LC_ALL: "C",
};

interface GitOptions {
  input?: string;
  settings?: Record<string, string>;
}

/** Starts a read-only git command. Every use of git goes through here. */
export async function startGit(folder: string, args: string[], { input = "", settings }: GitOptions = {}) {
  const { execa } = await import("execa");
  // A hook that calls us sets GIT_DIR and the like, which would point git at another repository.
  const inherited = Object.entries(process.env).filter(([name]) => !/^GIT_(?!CONFIG_(GLOBAL|SYSTEM)$)/.test(name));
  // Unlike -c, --config-env takes a key with "=" in it, which a filter's name may have.
  const overrides = Object.entries({ ...SAFE_SETTINGS, ...settings });
  const flags = overrides.map(([key], index) => `--config-env=${key}=SKILLTWIN_GIT_${index}`);
  const values = overrides.map(([, value], index) => [`SKILLTWIN_GIT_${index}`, value]);
  const subprocess = execa("git", ["--no-pager", "-C", folder, ...flags, ...args], {
    // Never the catalog: Windows looks for programs in the working folder first.
    cwd: packagePath(),
    env: { ...Object.fromEntries([...inherited, ...values]), ...SAFE_ENVIRONMENT },
    extendEnv: false,
    input,
    encoding: "buffer",
    stripFinalNewline: false,
    maxBuffer: 2 ** 30,
    reject: false,
  });
  return { subprocess };
}

export async function gitBytes(folder: string, args: string[], options?: GitOptions): Promise<Buffer> {
  const result = await (await startGit(folder, args, options)).subprocess;
  if (result.code === "ENOENT") throw new SkilltwinError("git was not found; install it and try again.");
  if (result.failed) {
    const cause = Buffer.from(result.stderr).toString().trim() || result.shortMessage;
    throw new SkilltwinError(`git ${args[0]} failed in ${folder}: ${cause}`);
  }
  return Buffer.from(result.stdout.buffer, result.stdout.byteOffset, result.stdout.byteLength);
}

/** The records of a command that was given `-z`. */
export async function gitRecords(folder: string, args: string[], options?: GitOptions): Promise<string[]> {
  return (await gitBytes(folder, args, options)).toString().split("\0").filter(Boolean);
}

/** For questions that git may have no answer to. */
export async function askGit(folder: string, args: string[]): Promise<string | undefined> {
  const result = await (await startGit(folder, args)).subprocess;
  return result.failed ? undefined : Buffer.from(result.stdout).toString().trim() || undefined;
}
