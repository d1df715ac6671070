import { basename } from "node:path/posix";
import { MADE_BY_STAND_IN, type Observation, WORK_FOLDER } from "./observation.js";

/** The names under which probes are laid out and results are asked for. */
export const INPUT_NAME = "sample-input";
export const OUTPUT_NAME = "sample-output";

const OWN_NAME = /[\w.-]{0,40}sample[-_](?:in|out)put[\w-]*(?:\.\w+)*\/?/gi;
const SAVED = /^.*\b(saved|wrote|written|ready|done|created)\b.*\s*$/i;
const REMOVED = /\b(removed|deleted|renamed|moved|cleaned|done)\b/i;
const HOUSEKEEPING = /^tmp\/|\.(log|lock|pid|pyc)$|(^|\/)\.?cache([./]|$)|\/$/;
export const IN_GIT_FOLDER = /(^|\/)\.git\//;

export const isResultPath = (path: string) => !HOUSEKEEPING.test(path) && !IN_GIT_FOLDER.test(path);

/** A changed file's path as the skill would name it. */
export function pathOf(file: string): string {
  return file.replace(/^root|^work\//, "").replace(/^home/, "~");
}

/** What was in the work folder is the user's, whatever it is called. */
export function resultRemovals({ removed }: Observation): string[] {
  return removed.filter((path) => isResultPath(path) || (path.startsWith("work/") && !IN_GIT_FOLDER.test(path)));
}

export function resultFiles({ files, stdout }: Observation): [string, string][] {
  // A temporary file that the user is told of is meant for the user.
  const isOffered = (path: string) => stdout.includes(`/${path}`) && isResultPath(path.replace(/^tmp\//, ""));
  const isAskedFor = (path: string) => path.includes(OUTPUT_NAME) && !path.endsWith("/");
  return Object.entries(files).filter(
    ([path, text]) => text !== MADE_BY_STAND_IN && (isResultPath(path) || isAskedFor(path) || isOffered(path)),
  );
}

/** The result of a call, wherever it went: one text for each place. */
export function contentOf(observation: Observation): string[] {
  const files = resultFiles(observation);
  const removed = resultRemovals(observation);
  // Files that were moved or renamed hold what they held before.
  const texts = removed.length && removed.length === files.length ? [] : files.map(([, text]) => text);
  // With several files, where each one went is part of the result.
  if (files.length + removed.length > 1 || removed.length) {
    texts.push([...files.map(([path]) => `wrote ${path}`), ...removed.map((path) => `removed ${path}`)].join("\n"));
  }
  const isOfRemoval = removed.some(
    (path) => observation.stdout.includes(basename(path)) || REMOVED.test(observation.stdout),
  );
  const isMereNotice =
    isOfRemoval ||
    files.some(
      ([path, text]) =>
        path.includes(OUTPUT_NAME) ||
        observation.stdout.includes(basename(path)) ||
        (path.startsWith("work/") && (text.length > observation.stdout.length || SAVED.test(observation.stdout))),
    );
  return [...(isMereNotice ? [] : [observation.stdout]), ...texts].map(withoutOwnPaths).filter((text) => text.trim());
}

function withoutOwnPaths(text: string): string {
  const relative = text.replaceAll(`${WORK_FOLDER}/`, "").replaceAll(WORK_FOLDER, "");
  // The pattern is slow, since it may start at any letter.
  return /sample[-_]/i.test(relative) ? relative.replace(OWN_NAME, "") : relative;
}
