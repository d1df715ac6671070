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
const INSTALLING = /^(install|i|add|ci|update|upgrade|sync|tap|venv|init|test|build|lint|dev|start|check|show|list)$/;
const DESKTOP = /^(open|xdg-open|code|vim?|nano|clear|tput|pbcopy|xclip|less|man|logger|sw_vers|uname)$/;
const READING_PROGRAM =
  /^(dig|nslookup|host|ping|journalctl|ps|pgrep|lsof|ss|netstat|df|free|uptime|ffprobe|whois|nc|\w+_isready)$/;
const READING_VERB =
  /^(get|list|ls|describe|show|status|view|search|find|query|inspect|history|logs?|wait|watch|top|ps|info|check|verify|validate|diff|plan|ping|head|cat|fetch|is|select|explain|read|lookup|count|stats?|df)($|[-_ ])/i;
const WRITING_VERB =
  /^(set|put|create|delete|rm|remove|update|apply|patch|restart|reload|start|stop|scale|add|cp|run|exec|push|send)($|[-_ ])/i;

export function kindOfStep(parts: Parts): StepKind {
  if (parts.request ? isPreambleRequest(parts) : isPreambleCommand(parts)) return "preamble";
  return onlyReads(parts) ? "read" : "write";
}

function isPreambleRequest({ words }: Parts): boolean {
  const endpoint = words.filter((word) => !word.flag).slice(-2);
  const method = words.find((word) => !word.input && word.flag === "method")?.text ?? "";
  const isLogin = endpoint.some(({ text }) => HANDSHAKE.test(text) || TOKEN_ENDPOINT.test(text));
  const isPing = HEALTH_ENDPOINT.test(endpoint.at(-1)?.text ?? "");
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
    verbs.some((verb) => HANDSHAKE.test(verb) && (!carriesInput || /^(log|sign)/.test(verb)));
  const installs =
    TOOLCHAIN.test(program) && !carriesInput && (!verbs.length || verbs.some((verb) => INSTALLING.test(verb)));
  return asksAboutItself || isHandshake || installs || DESKTOP.test(program);
}

function onlyReads({ program, request, flags, words }: Parts): boolean {
  if (request) return /^(GET|HEAD|OPTIONS)\b/.test(program);
  const verb = words.find(({ text, input }) => !input && (READING_VERB.test(text) || WRITING_VERB.test(text)));
  return verb ? READING_VERB.test(verb.text) : READING_PROGRAM.test(program) || flags.includes("--list");
}
