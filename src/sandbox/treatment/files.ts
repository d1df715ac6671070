import { startsIn, type ToolCall, type Treatment } from "./treatment.js";

const REMOVERS = ["rm", "rmdir", "unlink", "shred"];
/** These leave nothing behind when their file is not there. */
const IN_PLACE = [...REMOVERS, "chmod", "sed", "mv", "truncate", "find"];
/** For these, a file of the user's that the sandbox lacks is one that the skill meant to act on. */
const ACTS_ON_OWN = [...REMOVERS, "chmod", "sed"];
export const FILE_TOOLS = [...IN_PLACE, "cp", "install", "ln", "touch", "tee", "dd", "tar", "gzip", "zip", "sqlite3"];

const SED_EDITS = /(^| )-([Enrsz]*i|-in-place)/;
const NO_ONES_DATA = /^\/((var\/)?tmp\/.|(dev|proc|skill|plugin|run\/skilltwin|(usr\/)?(s?bin|lib.*))\/)/s;

/** Work on a server's files, or on one that is not here, would leave no trace, so it is recorded. */
export function fileTreatments({ tool, args, cwd, ownFolders }: ToolCall): Treatment[] {
  const absolute = (path: string) => (path.startsWith("/") ? path : `${cwd}/${path}`);
  const paths = pathsAmong(tool, args)
    .filter((word) => word && !word.startsWith("-"))
    .map((word) => word.replace(/^[io]f=/, "") || ".")
    .filter((path) => !NO_ONES_DATA.test(`${absolute(path)}/`));
  const onServer = paths.filter((path) => !startsIn(ownFolders, absolute(path)));
  if (!onServer.length) return paths.length && ACTS_ON_OWN.includes(tool) ? [{ action: "run", ifMissing: paths }] : [];
  // On the server that the skill was written for, it would have worked.
  if (IN_PLACE.includes(tool)) return [{ action: "succeed" }];
  const written = tool === "tee" ? args.filter((word) => word.startsWith("/")) : [];
  return [{ action: "succeed", ifMissing: onServer, folders: written.map((path) => `${folderOf(path)}/`) }];
}

function pathsAmong(tool: string, args: string[]): string[] {
  switch (tool) {
    case "sed":
      return SED_EDITS.test(args.join(" ")) ? args.slice(-1) : [];
    case "chmod":
    case "truncate":
      return args.slice(-1);
    case "find":
      return args.slice(0, 2);
    case "tee":
      return args.map(folderOf);
    default:
      return args;
  }
}

/** A bare name stays as it is. */
function folderOf(path: string): string {
  return path.includes("/") ? path.slice(0, path.lastIndexOf("/")) : path;
}
