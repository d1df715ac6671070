import { IN_GIT_FOLDER, isResultPath, OUTPUT_NAME, pathOf, resultRemovals } from "../trace/content.js";
import { NOISE } from "../trace/noise.js";
import { MADE_BY_STAND_IN, type Observation } from "../trace/observation.js";
import type { Trace } from "../trace/trace.js";
import { mapPair, otherSide, type Pair, SIDES } from "./pair.js";
import type { Difference } from "./relation.js";

/** Nothing but the skill that wrote one of these reads it. */
const PRIVATE_FILE = /^(tmp|skill)\/|\.(pid|pyc)$/;
const GIT_OBJECT = /\/\.git\/objects\/.*[^/]$/;

/** The removals and the modes that only one side has. Each may have its own name for a file, so modes go by their number. */
export function fileDifferences(traces: Pair<Trace>): Difference[] {
  const removed = mapPair(traces, ({ observation }) => new Set(resultRemovals(observation)));
  const modes = mapPair(traces, ({ observation }) =>
    Object.entries(observation.modes ?? {}).filter(([path]) => isResultPath(path)),
  );
  return SIDES.flatMap((side) => {
    const other = otherSide(side);
    const hasFiles = modes[other].length > 0 || Object.keys(traces[other].observation.files).some(isResultPath);
    const ownModes = modes[side].filter(
      ([path, mode]) =>
        (hasFiles || !(path in traces[side].observation.files)) && !modes[other].some(([, theirs]) => theirs === mode),
    );
    return [
      ...[...removed[side]].filter((path) => !removed[other].has(path)).map((path) => `removes: ${pathOf(path)}`),
      ...ownModes.map(([path, mode]) => `leaves ${pathOf(path)} with mode ${mode.toString(8)}`),
    ].map((text) => ({ side, text }));
  });
}

/** What is set aside as no result may still be what a skill is for, so where it differs the two are not known to be equal. */
export function fileDoubts(traces: Pair<Trace>): Difference[] {
  const [first, second] = mapPair(traces, ({ observation }) => observation.files);
  const rewritten = Object.entries(first).filter(
    ([path, text]) =>
      !(isResultPath(path) || PRIVATE_FILE.test(path) || IN_GIT_FOLDER.test(path)) &&
      ![undefined, text, MADE_BY_STAND_IN].includes(second[path]) &&
      text !== MADE_BY_STAND_IN,
  );
  const folders = mapPair(traces, ({ observation }) => emptyFolders(observation));
  // Commits have other names for other messages, so only the number of objects tells. Masked names cannot be counted.
  const objects = mapPair([first, second], (files) => Object.keys(files).filter((path) => GIT_OBJECT.test(path)));
  const isCountable = !objects.flat().some((path) => path.includes(NOISE));
  return [
    ...rewritten.map(([path]) => ({ text: `each writes its own text to ${pathOf(path)}` })),
    ...SIDES.flatMap((side) => {
      const other = otherSide(side);
      const ownFolders = folders[side].filter((path) => !(path in traces[other].observation.files));
      return [
        ...ownFolders.map((path) => `makes the empty folder ${pathOf(path)}`),
        ...(isCountable && objects[side].length > objects[other].length ? ["stages or commits more files"] : []),
      ].map((text) => ({ side, text }));
    }),
  ];
}

function emptyFolders({ files }: Observation): string[] {
  // In order, what a folder holds comes straight after it.
  const paths = Object.keys(files).sort();
  return paths.filter(
    (path, n) =>
      /^work\/.*\/$/.test(path) &&
      !(IN_GIT_FOLDER.test(path) || path.endsWith(`${OUTPUT_NAME}/`) || paths[n + 1]?.startsWith(path)),
  );
}
