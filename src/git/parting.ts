import { isShallow, locate } from "./repository.js";
import { askGit } from "./run.js";

/** The commit after which two siblings went their own ways. */
export interface Parting {
  /** Which of the two it changed. */
  side: 0 | 1;
  commit: string;
  date: string;
  author: string;
  subject: string;
  /** Whether it brought the words that now tell them apart, or only was the first to change one of them alone. */
  basis: "difference" | "first-separate-change";
}

interface Change {
  time: number;
  about: Omit<Parting, "basis">;
}

/** `clues` holds, for each side, words that only its behaviour shows. */
export async function whenParted(
  folders: [string, string],
  clues: [string[], string[]],
  ref = "HEAD",
): Promise<Parting | undefined> {
  const [first, second] = folders.map(locate);
  if (!first || first.root !== second?.root || (await isShallow(first.root))) return undefined;

  /** Oldest first. */
  const log = async (side: 0 | 1, ...filter: string[]): Promise<Change[]> => {
    const flags = ["--reverse", "--no-textconv", "--no-ext-diff", "--format=%h%x00%cs%x00%aN%x00%s%x00%ct", ...filter];
    const text = await askGit(first.root, ["log", ...flags, ref, "--", (side ? second : first).path || "."]);
    return (text?.split("\n") ?? []).map((line) => {
      const [commit = "", date = "", author = "", subject = "", time] = line.split("\0");
      return { time: Number(time), about: { side, commit, date, author, subject } };
    });
  };
  const histories = await Promise.all([log(0), log(1)]);
  const bothExist = inOrder(histories.map(([created]) => created))[1];
  if (!bothExist) return undefined;

  // A word is one-sided once it was added to one skill, was last taken out of the other, and both exist.
  const searches = ([0, 1] as const).flatMap((side) =>
    clues[side].map(async (clue) => {
      const [[added], other] = await Promise.all([log(side, `-S${clue}`), log(side ? 0 : 1, `-S${clue}`)]);
      return added && inOrder([bothExist, added, other.at(-1)]).at(-1);
    }),
  );
  const [telling] = inOrder(await Promise.all(searches));
  if (telling) return { ...telling.about, basis: "difference" };

  const commits = histories.map((history) => new Set(history.map(({ about }) => about.commit)));
  const isAlone = ({ about }: Change) => !commits.every((touched) => touched.has(about.commit));
  const edits = histories.flatMap((history) => history.slice(1));
  const [separate] = inOrder(edits.filter((change) => change.time >= bothExist.time && isAlone(change)));
  return separate && { ...separate.about, basis: "first-separate-change" };
}

function inOrder(changes: (Change | undefined)[]): Change[] {
  return changes.filter((change) => change !== undefined).sort((a, b) => a.time - b.time);
}
