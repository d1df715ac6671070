import { isJsonDeeperThan } from "../base/depth.js";
import { SkilltwinError } from "../base/errors.js";
import { parseJson } from "../base/loose-json.js";
import { readUserFile } from "../base/read-user-file.js";
import { decodeUtf8 } from "../base/utf8.js";
import type { HostName } from "../catalog/hosts.js";
import { claudeCode } from "./hosts/claude-code.js";
import { codex } from "./hosts/codex.js";
import { copilotCli } from "./hosts/copilot-cli.js";
import { gemini } from "./hosts/gemini.js";
import { openClaw } from "./hosts/openclaw.js";
import { vsCode } from "./hosts/vscode.js";
import type { Step } from "./step.js";

const READERS = [claudeCode, codex, gemini, openClaw, copilotCli, vsCode];
const MAX_MEGABYTES = 256;
const MAX_LINES = 2_000_000;
const MAX_DEPTH = 1000;
const KEEP_LESS = "Keep the lines around the incident.";
/** Failing to parse is slow, and a file with this many bad lines is something else. */
const MAX_DAMAGED_LINES = 1000;

export interface Transcript {
  host: HostName;
  steps: Step[];
  /** The numbers of the lines that are not JSON, as when a session was cut off while it wrote. */
  damagedLines: number[];
}

export function readTranscript(file: string, label = file): Transcript {
  const bytes = readUserFile(file, label, MAX_MEGABYTES, KEEP_LESS);
  if (bytes.toString("latin1", 0, 15) === "SQLite format 3") {
    throw new SkilltwinError(
      `${label} is a database. Export one OpenClaw session from it: sqlite3 FILE "SELECT event_json FROM ` +
        `transcript_events WHERE session_id = 'ID' ORDER BY seq" > session.jsonl`,
    );
  }
  // A session that was cut off may end in half a character.
  const text = decodeUtf8(bytes) ?? (decodeUtf8(bytes.subarray(0, bytes.lastIndexOf("\n") + 1)) || undefined);
  if (text === undefined) throw new SkilltwinError(`${label} is not UTF-8 text. Give the file as the host saved it.`);
  return parseTranscript(text, label);
}

/** No message quotes the text, which may hold secrets. */
export function parseTranscript(text: string, file: string): Transcript {
  const { records, damagedLines } = parseRecords(text, file);
  for (const record of records) {
    const reader = READERS.find(({ recognises }) => recognises(record));
    if (reader) return { host: reader.host, steps: reader.read(records), damagedLines };
  }
  const lack = records.length ? "it holds no message" : "it is empty";
  const cause = damagedLines.length ? `line ${damagedLines[0]} is not JSON` : lack;
  throw new SkilltwinError(
    `${file} is not a transcript of ${READERS.map(({ host }) => host).join(", ")}: ${cause}. ` +
      "Give the session file as the host saved it, or use --prompt.",
  );
}

function parseRecords(text: string, file: string): { records: unknown[]; damagedLines: number[] } {
  // Older hosts save one JSON document, and `jq -s` makes one list.
  const whole = isJsonDeeperThan(text, MAX_DEPTH) ? undefined : parseJson(text);
  if (whole !== undefined) return { records: [whole].flat(), damagedLines: [] };
  const records: unknown[] = [];
  const damagedLines: number[] = [];
  // `jq .` and editors spread a record over several lines, and leave only its closing brace at the margin.
  const isSpread = /^\s*\{[ \t]*[\r\n]/.test(text);
  const pieces = text.split(isSpread ? /(?<=^\})/m : /\r\n?|\n/, MAX_LINES + 2);
  if (pieces.length > MAX_LINES + 1)
    throw new SkilltwinError(`${file} has more than the limit of ${MAX_LINES} lines. ${KEEP_LESS}`);
  let line = 1;
  for (const piece of pieces) {
    const json = piece.trim();
    if (isJsonDeeperThan(json, MAX_DEPTH))
      throw new SkilltwinError(`${file} nests deeper than the limit of ${MAX_DEPTH} levels. Remove line ${line}.`);
    const record = json ? parseJson(json) : undefined;
    if (record !== undefined) records.push(record);
    else if (json) damagedLines.push(line + countBreaks(piece.slice(0, piece.search(/\S/))));
    if (damagedLines.length > MAX_DAMAGED_LINES) return { records: [], damagedLines };
    line += isSpread ? countBreaks(piece) : 1;
  }
  return { records, damagedLines };
}

function countBreaks(text: string): number {
  let breaks = 0;
  for (const _ of text.matchAll(/\r\n?|\n/g)) breaks++;
  return breaks;
}
