import { foldersAbove, locate } from "./repository.js";
import { askGit, startGit } from "./run.js";

type Dates = Map<string, string>;

/** Questions asked in the same turn of the event loop, by work tree. One pass over the log answers them all. */
const waiting = new Map<string, { paths: Set<string>; dates: Promise<Dates> }>();

/** The ISO date of the last commit that touched the folder. Ask for many at once, with `Promise.all`. */
export async function lastChanged(folder: string): Promise<string | undefined> {
  const location = locate(folder);
  if (!location) return undefined;
  const { root, path } = location;
  const batch = waiting.get(root) ?? openBatch(root);
  batch.paths.add(path);
  return (await batch.dates).get(path);
}

function openBatch(root: string) {
  const paths = new Set<string>();
  const dates = new Promise(setImmediate).then(() => {
    waiting.delete(root);
    return readDates(root, paths);
  });
  waiting.set(root, { paths, dates });
  return { paths, dates };
}

async function readDates(root: string, paths: Set<string>): Promise<Dates> {
  const shallow = await isShallow(root);
  // git tests each file against each path, which costs more than it saves when there are many.
  const scope = paths.size > 50 || paths.has("") ? [] : paths;
  const args = ["log", "-z", "--name-only", "--no-renames", "--format=/%cs %p", "--", ...scope];
  const { subprocess } = await startGit(root, args);
  const dates: Dates = new Map();
  let date: string | undefined;
  let rest = "";
  const decoder = new TextDecoder();
  for await (const chunk of subprocess.stdout ?? []) {
    const records = (rest + decoder.decode(chunk, { stream: true })).split("\0");
    rest = records.pop() ?? "";
    for (const record of records) {
      // No file's path starts with "/". The first commit of a shallow clone only seems to add everything.
      if (record.startsWith("/")) date = shallow && record.endsWith(" ") ? undefined : record.slice(1, 11);
      else if (date) {
        for (const folder of foldersAbove(record.replace(/^\n/, ""))) {
          if (paths.has(folder) && !dates.has(folder)) dates.set(folder, date);
        }
      }
    }
    if (dates.size === paths.size) break;
  }
  subprocess.kill();
  await subprocess;
  return dates;
}

async function isShallow(root: string): Promise<boolean> {
  return (await askGit(root, ["rev-parse", "--is-shallow-repository"])) === "true";
}

/** The commit after which one of two siblings went its own way. */
export interface Parting {
  /** Which of the two it changed. */
  side: 0 | 1;
  commit: string;
  date: string;
  author: string;
  subject: string;
  /** Whether the commit added or removed the words that now tell them apart, or only came first after both existed. */
  basis: "difference" | "first-separate-change";
}

/** `clues` holds, for each side, words that only its behaviour shows. */
export async function whenParted(
  folders: [string, string],
  clues: [string[], string[]],
  ref = "HEAD",
): Promise<Parting | undefined> {
  const [first, second] = folders.map(locate);
  if (!first || first.root !== second?.root || (await isShallow(first.root))) return undefined;
  const { root } = first;
  const paths = [first.path || ".", second.path || "."] as const;
  const log = async (side: 0 | 1, ...filter: string[]) => {
    const format = "--format=%h%x00%cs%x00%aN%x00%s%x00%ct";
    const text = await askGit(root, [
      "log",
      "--no-textconv",
      "--no-ext-diff",
      format,
      ...filter,
      ref,
      "--",
      paths[side],
    ]);
    return (text?.split("\n") ?? []).reverse().map((line) => {
      const [commit = "", date = "", author = "", subject = "", time] = line.split("\0");
      return { time: Number(time), parting: { side, commit, date, author, subject } };
    });
  };
  const [own, other] = await Promise.all([log(0), log(1)]);
  if (!own[0] || !other[0]) return undefined;
  const bothExist = Math.max(own[0].time, other[0].time);
  const earliest = (commits: typeof own) =>
    commits.filter((c) => c.time >= bothExist).sort((a, b) => a.time - b.time)[0];

  // A step that only one has was either added to it, or taken out of the other.
  const searches = ([0, 1] as const).flatMap((side) =>
    clues[side].flatMap((clue) => [
      log(side, `-S${clue}`).then((commits) => commits.slice(0, 1)),
      log(side ? 0 : 1, `-S${clue}`).then((commits) => commits.slice(-1)),
    ]),
  );
  const telling = (await Promise.all(searches)).flat();
  const found = earliest(telling);
  if (found) return { ...found.parting, basis: "difference" };
  // The older one had the step all along: they parted when the newer one was written without it.
  const newer = own[0].time > other[0].time ? own[0] : other[0];
  if (telling.length) return { ...newer.parting, basis: "difference" };

  const isSeparate = ({ parting }: (typeof own)[number]) =>
    !(parting.side ? own : other).some((c) => c.parting.commit === parting.commit);
  const separate = earliest([...own.slice(1), ...other.slice(1)].filter(isSeparate));
  return separate && { ...separate.parting, basis: "first-separate-change" };
}
