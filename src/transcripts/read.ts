import path from "node:path";
import { Decompress } from "fzstd";
import { globSync } from "tinyglobby";
import { isJsonDeeperThan } from "../base/depth.js";
import { SkilltwinError } from "../base/errors.js";
import { tryParseJson } from "../base/loose-json.js";
import { readUserFile } from "../base/read-user-file.js";
import { decodeUtf8 } from "../base/utf8.js";
import type { Act, Event, TranscriptReader } from "./act.js";
import { claudeCode } from "./hosts/claude-code.js";
import { codex, codexExec } from "./hosts/codex.js";
import { copilotCli } from "./hosts/copilot-cli.js";
import { cursor } from "./hosts/cursor.js";
import { gemini } from "./hosts/gemini.js";
import { messageLists } from "./hosts/message-lists.js";
import { openClaw } from "./hosts/openclaw.js";
import { openCode } from "./hosts/opencode.js";
import { openTelemetry } from "./hosts/opentelemetry.js";
import { vsCode } from "./hosts/vscode.js";
import { withSubagents } from "./subagents.js";
import { settleCalls } from "./tool-calls.js";

/** The formats that others build on come last. */
const READERS = [
  claudeCode,
  codex,
  codexExec,
  gemini,
  openClaw,
  copilotCli,
  vsCode,
  openCode,
  openTelemetry,
  cursor,
  messageLists,
];
const MAX_MEGABYTES = 256;
const MAX_LINES = 2_000_000;
const MAX_DEPTH = 1000;
const KEEP_LESS = "Keep the lines around the incident.";
/** Failing to parse is slow, and a file with this many bad lines is something else. */
const MAX_DAMAGED_LINES = 1000;
const ZSTANDARD = "28b52ffd";

export interface Transcript extends Pick<TranscriptReader, "format" | "host" | "loadsSkills"> {
  acts: Act[];
  /** The numbers of the lines that are not JSON, as when a session was cut off while it wrote. */
  damagedLines: number[];
}

export function readTranscript(file: string, label = file): Transcript {
  // Claude Code keeps ID/subagents beside ID.jsonl, and Cursor keeps ID/ID.jsonl beside ID/subagents.
  const { dir, name } = path.parse(file.replace(/\.zst$/, ""));
  const folder = path.join(dir, path.basename(dir) === name ? "" : name, "subagents");
  const text = readText(file, label);
  const files = globSync("**/*.jsonl", { cwd: folder, absolute: true, followSymbolicLinks: false }).sort();
  return parseTranscript(text, label, files);
}

/** No message quotes the text, which may hold secrets. */
export function parseTranscript(text: string, file: string, subagentFiles: string[] = []): Transcript {
  const { records, damagedLines } = parseRecords(text, file);
  const reader = READERS.find(({ recognises }) => records.some(recognises));
  if (!reader) {
    const lack = records.length ? "it holds no message in a known format" : "it is empty";
    const cause = damagedLines.length && !records.length ? `line ${damagedLines[0]} is not JSON` : lack;
    throw new SkilltwinError(
      `${file} is an unknown kind of transcript: ${cause}. The known kinds are ` +
        `${READERS.map(({ format }) => format).join(", ")}. Give the file as the host saved it, or use --prompt and --ran.`,
    );
  }
  const actsOf = (events: Event[]) =>
    settleCalls(events).map((act) => (act.type === "tool" && !reader.hasOwnTools ? { ...act, isHosts: true } : act));
  const subagents = [
    ...subagentFiles.map((own) => actsOf(reader.read(parseRecords(readText(own, own), own).records))),
    ...(reader.subagents?.(records) ?? []).map(actsOf),
  ];
  const { format, host, loadsSkills } = reader;
  return { format, host, loadsSkills, acts: withSubagents(actsOf(reader.read(records)), subagents), damagedLines };
}

function readText(file: string, label: string): string {
  const saved = readUserFile(file, label, MAX_MEGABYTES, KEEP_LESS);
  if (saved.toString("latin1", 0, 15) === "SQLite format 3") {
    throw new SkilltwinError(
      `${label} is a database. Export one session from it. OpenClaw: sqlite3 FILE "SELECT event_json FROM ` +
        `transcript_events WHERE session_id = 'ID' ORDER BY seq" > session.jsonl. OpenCode: opencode export ID > ` +
        "session.json. Cursor: give the session's file under ~/.cursor/projects/PROJECT/agent-transcripts.",
    );
  }
  const bytes = saved.toString("hex", 0, 4) === ZSTANDARD ? decompressed(saved, label) : saved;
  // A session that was cut off may end in half a character.
  const text = decodeUtf8(bytes) ?? (decodeUtf8(bytes.subarray(0, bytes.lastIndexOf("\n") + 1)) || undefined);
  if (text === undefined) throw new SkilltwinError(`${label} is not UTF-8 text. Give the file as the host saved it.`);
  return text;
}

/** Codex compresses its older sessions. */
function decompressed(bytes: Buffer, label: string): Buffer {
  const chunks: Uint8Array[] = [];
  let length = 0;
  try {
    new Decompress((chunk) => {
      length += chunk.length;
      if (length > MAX_MEGABYTES * 2 ** 20) throw new Error(`it is larger than the limit of ${MAX_MEGABYTES} MB`);
      chunks.push(chunk);
    }).push(bytes, true);
  } catch (error) {
    throw new SkilltwinError(`Cannot decompress ${label}: ${(error as Error).message}.`);
  }
  return Buffer.concat(chunks);
}

function parseRecords(text: string, file: string): { records: unknown[]; damagedLines: number[] } {
  // Older hosts save one JSON document, and `jq -s` makes one list.
  const whole = isJsonDeeperThan(text, MAX_DEPTH) ? undefined : tryParseJson(text);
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
    const record = json ? tryParseJson(json) : undefined;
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
