import path from "node:path";
import { toolPath } from "./commands.js";
import type { Machine } from "./machine.js";

/** A path on the host, and where the sandbox shows it, read-only. */
export type Mount = [source: string, target: string];

const NOBODY = "65534";
const SYSTEM_FOLDER = /^(\/usr)?(\/local)?\/bin$/;

export const isRoot = () => process.getuid?.() === 0;

/**
 * The nursery picks the tools out of whole folders, and unmounts those before any skill runs.
 * A tool from anywhere else is mounted by itself.
 */
export function toolMounts(tools: Record<string, string>): { mounts: Mount[]; picks: string[] } {
  const folders: string[] = [];
  const mounts: Mount[] = [];
  const picks: string[] = [];
  for (const [name, source] of Object.entries(tools)) {
    const folder = path.dirname(source);
    if (name === "python3" || !SYSTEM_FOLDER.test(folder)) {
      mounts.push([source, toolPath(name)]);
      continue;
    }
    if (!folders.includes(folder)) mounts.push([folder, `/usr/machine/${folders.push(folder) - 1}`]);
    picks.push(toolPath(name), `/usr/machine/${folders.indexOf(folder)}/${path.basename(source)}`);
  }
  return { mounts, picks };
}

/**
 * The command that runs `program` as PID 1 of new namespaces, with capabilities in them and none outside.
 * `blanks` get an empty file system each.
 */
export function bubblewrapCommand(machine: Machine, mounts: Mount[], blanks: string[], program: string[]): string[] {
  const isStaged = (source: string) => isRoot() && !/^\/usr\/(bin|lib|lib64|share)\b/.test(source);
  const stage = (index: number) => `/tmp/${index}`;
  const sandbox = [
    machine.bubblewrap,
    ...["--unshare-user", "--unshare-pid", "--unshare-net", "--unshare-ipc", "--unshare-uts", "--unshare-cgroup-try"],
    // With any other uid bubblewrap nests a second user namespace, from which the others cannot be set up.
    ...["--uid", "0", "--gid", "0", "--cap-add", "ALL"],
    ...["--die-with-parent", "--new-session", "--as-pid-1", "--hostname", "sandbox", "--chdir", "/"],
    ...["--proc", "/proc", "--dev", "/dev", "--tmpfs", "/usr"],
    ...["--symlink", "usr/lib", "/lib", "--symlink", "usr/lib64", "/lib64"],
    ...mounts.flatMap(([source, target], index) => ["--ro-bind", isStaged(source) ? stage(index) : source, target]),
    ...blanks.flatMap((folder) => ["--tmpfs", folder]),
    ...["--", ...program],
  ];
  if (!isRoot()) return sandbox;
  // Limits on processes do not bind root. Root only brings paths into the reach of nobody, who makes the sandbox.
  return [
    ...[machine.bubblewrap, "--die-with-parent", "--dev-bind", "/", "/", "--tmpfs", "/tmp", "--chdir", "/"],
    ...mounts.flatMap(([source], index) => (isStaged(source) ? ["--ro-bind", source, stage(index)] : [])),
    ...["--cap-add", "CAP_SETUID", "--cap-add", "CAP_SETGID", "--", "/usr/bin/setpriv"],
    ...["--reuid", NOBODY, "--regid", NOBODY, "--clear-groups", "--inh-caps=-all", "--ambient-caps=-all", ...sandbox],
  ];
}
