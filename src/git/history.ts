import { foldersAbove, isShallow, locate } from "./repository.js";
import { startGit } from "./run.js";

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
