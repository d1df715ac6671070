import { inMegabytes, inSeconds, inTimes, type Part, sweptCatalog } from "../bench.js";
import { judge } from "../catalog.js";

const MOST_SHOWN = 5;

/** Cold sweeps of each size, and whether they find what was planted. */
export const scale: Part = async function* (settings) {
  const [smallest = 0] = settings.sizes;
  for (const size of settings.sizes) {
    const catalog = await sweptCatalog(settings, size);
    const { cold, planted } = catalog;
    const observed = cold.report.skills.filter(({ behavior }) => behavior.status === "observed").length;
    const measured = `${inSeconds(cold)}, ${cold.report.stats.runs} runs, ${observed} observed, ${inMegabytes(cold)}`;
    yield { work: `cold sweep of ${size}`, measured, target: "< 1024 MB", isMet: cold.megabytes < 1024 };

    const { missed, falseAlarms } = judge(catalog, cold.report);
    const faults = [...missed.slice(0, MOST_SHOWN), ...falseAlarms.slice(0, MOST_SHOWN)];
    yield {
      work: `planted twins and drifts among ${size}`,
      measured: [
        `${planted.length - missed.length} of ${planted.length}, ${falseAlarms.length} false alarms`,
        ...faults,
      ].join("; "),
      target: "all, and none",
      isMet: faults.length === 0,
    };

    if (size === smallest) continue;
    const ratio = cold.seconds / (await sweptCatalog(settings, smallest)).cold.seconds;
    const most = (1.2 * size) / smallest;
    yield {
      work: `${size} against ${smallest}`,
      measured: inTimes(ratio),
      target: `≤ ${inTimes(most)}`,
      isMet: ratio <= most,
    };
  }
};
