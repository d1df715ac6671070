import fs from "node:fs";
import { buffer } from "node:stream/consumers";
import { SkilltwinError } from "../base/errors.js";
import { parseJson } from "../base/loose-json.js";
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
const MAX_BYTES = 256 * 2 ** 20;
/** Failing to parse is slow, and a file with this many bad lines is something else. */
const MAX_DAMAGED_LINES = 1000;

export interface Transcript {
  host: HostName;
  steps: Step[];
  /** The numbers of the lines that are not JSON, as when a session was cut off while it wrote. */
  damagedLines: number[];
}

export async function readTranscript(file: string, label = file): Promise<Transcript> {
  const bytes = await readLimited(file, label);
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

/** By a stream, since a pipe has no size to ask for. */
async function readLimited(file: string, label: string): Promise<Buffer> {
  let bytes: Buffer | undefined;
  try {
    if (fs.statSync(file).size <= MAX_BYTES) {
      bytes = await buffer(fs.createReadStream(file, { end: MAX_BYTES, highWaterMark: 2 ** 20 }));
    }
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    throw new SkilltwinError(`Cannot read ${label}: ${code === "ENOENT" ? "there is no such file" : message}.`);
  }
  if (bytes && bytes.length <= MAX_BYTES) return bytes;
  throw new SkilltwinError(`${label} is larger than the limit of 256 MB. Keep the lines around the incident.`);
}

/** No message quotes the text, which may hold secrets. */
export function parseTranscript(text: string, file: string): Transcript {
  const { records, damagedLines } = parseRecords(text);
  for (const record of records) {
    const reader = READERS.find(({ recognises }) => recognises(record));
    if (reader) return { host: reader.host, steps: reader.read(records), damagedLines };
  }
  const cause = damagedLines.length
    ? `line ${damagedLines[0]} is not JSON`
    : records.length
      ? "it holds no message"
      : "it is empty";
  throw new SkilltwinError(
    `${file} is not a transcript of ${READERS.map(({ host }) => host).join(", ")}: ${cause}. ` +
      "Give the session file as the host saved it, or use --prompt.",
  );
}

function parseRecords(text: string): { records: unknown[]; damagedLines: number[] } {
  // Older hosts save one JSON document, and `jq -s` makes one list.
  const whole = parseJson(text);
  if (whole !== undefined) return { records: [whole].flat(), damagedLines: [] };
  const records: unknown[] = [];
  const damagedLines: number[] = [];
  // `jq .` and editors spread a record over several lines, and leave only its closing brace at the margin.
  const isSpread = /^\s*\{[ \t]*[\r\n]/.test(text);
  for (const [index, line] of text.split(isSpread ? /(?<=^\})/m : /\r\n?|\n/).entries()) {
    if (!line.trim()) continue;
    const record = parseJson(line.trim());
    if (record !== undefined) records.push(record);
    else if (damagedLines.push(index + 1) > MAX_DAMAGED_LINES) return { records: [], damagedLines };
  }
  return { records, damagedLines };
}
