import { FILE_TOOL, UNSEEN } from "./files.js";
import type { Parts } from "./parts.js";

/** A preamble (a login, a version check, an install) is no part of a job. A read changes nothing. */
export type StepKind = "preamble" | "read" | "write";

const HANDSHAKE =
  /^(log-?in|log-?out|sign-?in|auth|authenticate|oauth2?|whoami|version|help|doctor|get-caller-identity|get-login-password|current-context|update-kubeconfig|get-credentials|initialize|notifications\/initialized|tools\/list)$/i;
const TOKEN_ENDPOINT = /^(token|gettoken|\w*access_token)$/i;
const HEALTH_ENDPOINT = /^(health|healthz|ping|me)$/i;
const HELP_FLAG = /^--?(version|help)$/;
const TOOLCHAIN =
  /^(npm|npx|pnpm|yarn|bun|pip3?|pipx|uvx?|poetry|conda|brew|apt|apt-get|yum|dnf|apk|cargo|go|gem|bundle|composer|make|mvn|gradle|pytest|tsc|eslint|ruff|clawd?hub|winget|choco|nvm)$/;
const INSTALLING = /^(install|i|add|ci|update|upgrade|sync|tap|venv|init|dev|start|show|list)$/;
const DESKTOP = /^(open|xdg-open|code|vim?|nano|clear|tput|pbcopy|xclip|less|man|logger|sw_vers|uname)$/;
const READING_PROGRAM =
  /^(dig|nslookup|host|ping|journalctl|ps|pgrep|lsof|ss|netstat|df|free|uptime|ffprobe|whois|nc|\w+_isready)$/;
const READING_VERB =
  /^(get|list|ls|describe|show|status|view|search|find|query|inspect|history|logs?|wait|watch|top|ps|info|check|verify|validate|diff|plan|ping|head|cat|fetch|is|select|explain|read|lookup|count|stats?|df)($|[-_ ])/i;
const WRITING_VERB =
  /^(set|put|create|delete|rm|remove|update|apply|patch|restart|reload|start|stop|scale|add|cp|run|exec|push|send)($|[-_ ])/i;

/** After "auth" or "token", these manage credentials rather than use them. */
const MANAGES = /^(enable|disable|revoke|rotate|reconcile|tune|create|delete|add|remove|set)($|[-_])/i;
const CHECKS_PROJECT = /^(test|lint|check|build|audit)$/;
const REMOTE_GIT = /^(push|fetch|pull|clone|ls-remote|send-email|lfs|remote|submodule)$/;
const CHANGING_QUERY = /^select\b.*\b(pg_(terminate|cancel|reload|promote|drop|create|switch)\w*|setval) \(/s;

/** `hasChanged` says whether the call has changed anything yet: a ping before is a handshake, and one after is a check. */
export function kindOfStep(parts: Parts, hasChanged: boolean): StepKind {
  if (isProjectCheck(parts)) return "read";
  if (parts.request ? isPreambleRequest(parts, hasChanged) : isPreambleCommand(parts)) return "preamble";
  return onlyReads(parts) ? "read" : "write";
}

/** Local work, which any tool may do on the way to its result. It is a step only among others. */
export function isIncidental(parts: Parts): boolean {
  const { program, words } = parts;
  if (program === "git") return !words.some(({ text }) => REMOTE_GIT.test(text));
  if (!FILE_TOOL.test(program)) return program === "kill" || isProjectCheck(parts);
  const isOnServer = words.some(({ text, input }) => text.startsWith("/") && (input || program === "find"));
  return !(isOnServer && /^(rm|shred|truncate|chmod|sed|find)$/.test(program) && !onlyReads(parts));
}

function isProjectCheck({ program, words }: Parts): boolean {
  return (
    TOOLCHAIN.test(program) && (program === "pytest" || words.slice(0, 2).some(({ text }) => CHECKS_PROJECT.test(text)))
  );
}

function isPreambleRequest({ program, words }: Parts, hasChanged: boolean): boolean {
  if (
    /^(DELETE|PUT|PATCH)\b/.test(program) ||
    words.some(({ flag, text }) => !flag && MANAGES.test(text) && text !== "create")
  )
    return false;
  const endpoint = words.filter((word) => !word.flag).slice(-2);
  const method = words.find((word) => !word.input && word.flag === "method")?.text ?? "";
  const isLogin = endpoint.some(({ text }) => HANDSHAKE.test(text) || TOKEN_ENDPOINT.test(text));
  const isPing = !hasChanged && HEALTH_ENDPOINT.test(endpoint.at(-1)?.text ?? "");
  return HANDSHAKE.test(method) || (!words.some((word) => word.input) && (isLogin || isPing));
}

function isPreambleCommand({ program, flags, words }: Parts): boolean {
  const fixed = words.filter((word) => !word.input);
  const carriesInput = fixed.length < words.length;
  const verbs = fixed
    .filter((word) => !word.flag)
    .slice(0, 2)
    .map((word) => word.text);
  const asksAboutItself =
    flags.some((flag) => HELP_FLAG.test(flag) && !words.some((word) => word.flag === flag)) ||
    (!words.length && /^-[vV]$/.test(flags.join()));
  const isHandshake =
    fixed.some(({ flag, text }) => flag === "stdin.method" && HANDSHAKE.test(text)) ||
    (verbs.some((verb) => HANDSHAKE.test(verb) && (!carriesInput || /^(log|sign)/.test(verb))) &&
      !verbs.some((verb) => MANAGES.test(verb)));
  const isPinned = /^(apt|apt-get|yum|dnf|apk)$/.test(program) && words.some(({ flag = "-" }) => /^[a-z]/.test(flag));
  const installs =
    TOOLCHAIN.test(program) &&
    !carriesInput &&
    !isPinned &&
    (!verbs.length || verbs.some((verb) => INSTALLING.test(verb)));
  const listsTags =
    program === "git" &&
    verbs[0] === "tag" &&
    flags.some((flag) => /^-(l$|-(list|sort|points-at|contains|merged))/.test(flag));
  return listsTags || asksAboutItself || isHandshake || installs || DESKTOP.test(program);
}

function onlyReads({ program, request, flags, words }: Parts): boolean {
  if (request) return /^(GET|HEAD|OPTIONS)\b/.test(program);
  if (program === "find") return !flags.some((flag) => /^-(delete|exec|execdir|ok)$/.test(flag));
  if (FILE_TOOL.test(program) || words.some(({ text }) => CHANGING_QUERY.test(text))) return false;
  if (program === UNSEEN || words.some(({ flag, text }) => flag === "statement" && text.startsWith("select ")))
    return true;
  const verb = words.find(({ text, input }) => !input && (READING_VERB.test(text) || WRITING_VERB.test(text)));
  return verb ? READING_VERB.test(verb.text) : READING_PROGRAM.test(program) || flags.includes("--list");
}
