import { FILE_TOOLS } from "../../sandbox/treatment/files.js";
import { UNSEEN } from "./files.js";
import type { Parts } from "./parts.js";
import { isProjectCheck, preambleOf } from "./preamble.js";
import { STATEMENT } from "./sql.js";

/** A read changes nothing. The last four are no part of a job, and each has an equivalence of its name. */
export type StepKind = "write" | "read" | "wait" | "login" | "setup" | "housekeeping" | "pause";

const READING_PROGRAM =
  /^(dig|nslookup|host|ping|journalctl|ps|pgrep|lsof|ss|netstat|df|free|uptime|ffprobe|whois|nc|\w+_isready)$/;
const READING_VERB =
  /^(get|list|ls|describe|show|status|view|search|find|query|inspect|history|logs?|wait|watch|top|ps|info|check|verify|validate|diff|plan|ping|head|cat|fetch|is|select|explain|read|lookup|count|stats?|df)($|[-_ ])/i;
const WRITING_VERB =
  /^(set|put|create|delete|rm|remove|update|apply|patch|restart|reload|start|stop|scale|add|cp|run|exec|push|send)($|[-_ ])/i;

const REMOTE_GIT = /^(push|fetch|pull|clone|ls-remote|send-email|lfs|remote|submodule)$/;
const CHANGING_QUERY = /^select\b.*\b(pg_(terminate|cancel|reload|promote|drop|create|switch)\w*|setval) \(/s;

export function kindOfStep(parts: Parts, hasChanged: boolean): StepKind {
  if (isProjectCheck(parts)) return "read";
  return preambleOf(parts, hasChanged) ?? (onlyReads(parts) ? "read" : "write");
}

/** Local work, which any tool may do on the way to its result. It is a step only among others. */
export function isIncidental(parts: Parts): boolean {
  const { program, words } = parts;
  if (program === "git") return !words.some(({ text }) => REMOTE_GIT.test(text));
  if (!FILE_TOOLS.includes(program)) return /^(kill|openssl)$/.test(program) || isProjectCheck(parts);
  const isOnServer = words.some(({ text, input }) => text.startsWith("/") && (input || program === "find"));
  return !(isOnServer && /^(rm|shred|truncate|chmod|sed|find)$/.test(program) && !onlyReads(parts));
}

function onlyReads({ program, request, flags, words }: Parts): boolean {
  if (request) return /^(GET|HEAD|OPTIONS)\b/.test(program);
  if (program === "find") return !flags.some((flag) => /^-(delete|exec|execdir|ok)$/.test(flag));
  if (FILE_TOOLS.includes(program) || words.some(({ text }) => CHANGING_QUERY.test(text))) return false;
  if (program === UNSEEN || words.some(({ flag, text }) => flag === STATEMENT && text.startsWith("select ")))
    return true;
  const verb = words.find(({ text, input }) => !input && (READING_VERB.test(text) || WRITING_VERB.test(text)));
  return verb ? READING_VERB.test(verb.text) : READING_PROGRAM.test(program) || flags.includes("--list");
}
