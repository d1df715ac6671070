import { writeFileSync } from "node:fs";
import path from "node:path";
import { inMegabytes, inSeconds, inTimes, type Part } from "../bench.js";
import { measure, measureNode, measureReport, medianOf } from "../measure.js";

/** `check` on the given catalogs: the first against the peer, and the others against the first. */
export const check: Part = async function* ({ catalogs, peer, work }) {
  if (catalogs.length === 0) yield { work: "check on public catalogs", measured: "not run: give --catalog" };
  let first: number | undefined;
  for (const catalog of catalogs) {
    const { skills } = (await measureReport(["check", catalog], work)).report;
    const ours = await medianOf(() => measure(["check", catalog], work));
    const title = `check ${path.basename(catalog)}, ${skills.length} skills`;
    const most = first === undefined ? 500 : 1024;
    yield {
      work: `${title}: memory`,
      measured: inMegabytes(ours),
      target: `< ${most} MB`,
      isMet: ours.megabytes < most,
    };

    if (first !== undefined) {
      const ratio = ours.seconds / first;
      yield {
        work: title,
        measured: `${inSeconds(ours)}, ${inTimes(ratio)} the first`,
        target: "≤ 8×",
        isMet: ratio <= 8,
      };
    } else if (peer) {
      const parsed = path.join(work, "skills.json");
      writeFileSync(parsed, JSON.stringify(skills.map(({ name, description }) => ({ name, description }))));
      const theirs = await measureNode([peer, parsed], work);
      const ratio = theirs.seconds / ours.seconds;
      const measured = `${inSeconds(ours)}; peer ${inSeconds(theirs)}; ${inTimes(ratio)} its speed`;
      yield { work: title, measured, target: "≥ 10×", isMet: ratio >= 10 };
    } else yield { work: title, measured: `${inSeconds(ours)}; give --peer for the ratio` };
    first ??= ours.seconds;
  }
};
