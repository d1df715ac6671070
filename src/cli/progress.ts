import type { OnProgress } from "../base/progress.js";

const REDRAW_MS = 80;
const BAR_WIDTH = 24;
const CLEAR_LINE = "\r\x1b[K";

/** Shows one line of progress on a terminal while `work` runs, and clears it after. */
export async function withProgress<T>(work: (onProgress: OnProgress | undefined) => Promise<T>): Promise<T> {
  const { stderr } = process;
  if (!stderr.isTTY || process.env.TERM === "dumb") return work(undefined);
  let drawnAt = Number.NEGATIVE_INFINITY;
  let drawnStage = "";
  try {
    // Drawn on each event and not by a timer, which a long synchronous stage would starve.
    return await work(({ stage, done, total }) => {
      if (stage === drawnStage && performance.now() - drawnAt < REDRAW_MS) return;
      [drawnAt, drawnStage] = [performance.now(), stage];
      const bar = "█".repeat(Math.round(BAR_WIDTH * Math.min(1, done / (total || 1)))).padEnd(BAR_WIDTH, "░");
      stderr.write(CLEAR_LINE + `${stage} ${bar} ${done}/${total}`.slice(0, (stderr.columns || 80) - 1));
    });
  } finally {
    stderr.write(CLEAR_LINE);
  }
}
