import { parse, type Statement } from "unbash";
import { PURE_TOOLS } from "../../sandbox/pure-tools.js";
import { indexNodes, type NodesOfType, programOf } from "../../syntax/shell-tree.js";
import { type Cuts, quoteStart } from "../cuts.js";
import type { Fence } from "../instructions/markdown.js";
import { hasInlineCode, markPlaceholders, type Placeholders } from "./placeholders.js";

/** One statement of a shell fence. */
export interface RunbookStep {
  /** With `{{name}}` for each placeholder. */
  text: string;
  fence: Fence;
  /** The comments just above it. */
  comment: string;
  /** Whether a comment or a blank line sets it apart from the step before, or a comment follows it. */
  standsApart: boolean;
  /** The words of each command in it. */
  commands: string[][];
  programs: string[];
  /** The variables and functions that it defines, and those that it uses. */
  defines: string[];
  uses: string[];
  /** Whether it only sets variables or options, or defines a function. */
  isPreamble: boolean;
}

const SHELL_LANGUAGE = /^(bash|sh|shell|zsh|console|terminal|shell-?session|shellscript|curl|cli)$/;
const PLAIN_LANGUAGE = /^(|text|txt|plain|plaintext)$/;
const MAX_FENCE_LENGTH = 20_000;

/** Tools common enough that a line which starts with one is a command, even in a fence with no language. */
const WELL_KNOWN =
  /^(curl|wget|jq|awk|sed|grep|git|gh|docker|kubectl|helm|terraform|aws|gcloud|az|ssh|scp|rsync|psql|mysql|redis-cli|systemctl|journalctl|ffmpeg|npx|uvx|sudo|pg_\w+)$/;

/** A program, its subcommands and its placeholders, with none of the small words of a sentence. */
const FILLED_COMMAND =
  /^(?!.*\s(the|an?|is|to|of|for|in|with|and|or)\s)[a-z][a-z\d-]+( [a-z][\w-]*){1,3} "?(\{\{[^{}]+\}\}|\$ARGUMENTS)"?( [\w{}"-]+){0,4}$/;

/** Commands that only arrange files or print what they are given. */
export const CHORES =
  /^(ls|cat|echo|printf|mkdir|touch|cp|mv|rm|ln|chmod|pwd|tree|sleep|tee|true|test|less|more|clear|env|printenv|open|code)$/;
export const SCRIPT_WORD = /^[^\s=]*\.(py|sh|[cm]?[jt]s|pl|rb|awk)$|^\.\/[\w/-]+$/;

const SERVER_CHANGE =
  /(\b(rm|mv|cp|ln|chmod|truncate|shred|touch|tee|sed -i\S*) (.{0,200} )?|\bfind (?=.{0,300} -(delete|exec))|> ?)["']?\/(etc|var|srv|opt|data)\//;
const SETUP_HEADING =
  /\b(install(ation|ing)?|uninstall|set ?up|prerequisites?|requirements?|dependencies|log ?in|authenticat\w+|auth|contributing|development|changelog)\b|安装|依赖|登录|前置/i;
const SETUP_COMMAND =
  /^(sudo )?((npm|pnpm|yarn|bun|pip\d?|pipx|uv|uv (pip|tool)|python3? -m pip|brew|apt(-get)?|yum|dnf|apk|gem|cargo|go|conda|poetry|choco|winget|snap|playwright|claw(d?hub)|openclaw (skills|plugins)|npx( -y)? \S*(skills|claw\w*|playwright)\S*)( -\S+)* (install|uninstall|i|ci|add|get|tap|sync|update|upgrade)\b|git clone|python3? -m venv|uv venv|(source|\.) \S*(activate|rc|profile)$|\S+( auth)? (login|logout|whoami)\b|\S+( \S+)? (--version|--help|-h)$|\S+ (version|help|-v|-V)$|(which|command -v|man|chmod \+x|vim?|nano) )/;
const INSTALL_PIPE =
  /\b(curl|wget) .*(\b(skill|heartbeat)\.(md|json)\b|\/skills\/\S+\.md)|\b(curl|wget) [^|]*\|\s*(sudo )?(ba|z)?sh\b|>>\s*(~|\$HOME)\/\.\w*(rc|profile|env)\b/i;

/** The steps of a fence, with prompts, sample output, installation and logins left out. */
export function readSteps(fence: Fence, placeholders: Placeholders, cuts: Cuts): RunbookStep[] {
  const isShell = SHELL_LANGUAGE.test(fence.language);
  if (!(isShell || PLAIN_LANGUAGE.test(fence.language))) return [];
  const isAside = isSetupSection(fence);
  if (isAside && !/prerequisite/i.test(fence.headings.join())) return [];
  if (fence.text.length > MAX_FENCE_LENGTH) {
    cuts.add(`${MAX_FENCE_LENGTH} characters for a fence`, quoteStart(fence.text));
    return [];
  }
  const hasPrompts = /^\s*[$%❯] \S/m.test(fence.text);
  const text = markPlaceholders(hasPrompts ? withoutOutput(fence.text) : fence.text, placeholders);
  const steps = stepsIn(text, fence);
  const looksLikeShell = (step: RunbookStep) =>
    isWellKnown(step) ||
    (fence.isInline && FILLED_COMMAND.test(step.text)) ||
    (step.programs.length > 0 && / (--?[a-z]|\| \w)/.test(step.text) && !/^\S+ [=:]/.test(step.text));
  const actions = steps.filter((step) => !step.isPreamble);
  const lines = text.split("\n").filter((line) => /^[^\s#]/.test(line));
  const isCode = actions.filter(looksLikeShell).length * 2 >= Math.max(actions.length, lines.length / 2, 1);
  if (!isShell && !hasPrompts && !isCode) return [];
  return steps.filter((step) => !INSTALL_PIPE.test(step.text) && !isSetup(step) && (!isAside || preparesTarget(step)));
}

/** A title may speak of installing what the skill manages, and so may a numbered step. */
function isSetupSection({ headings }: Fence): boolean {
  const sections = headings.length > 1 ? headings.slice(1) : headings.filter((title) => title.split(" ").length < 3);
  return sections.some(
    (title) => SETUP_HEADING.test(title) && title.split(/\s+/).length < 5 && !/^\W*(step\s*)?\d/i.test(title),
  );
}

/** Among prerequisites, a backup of the target is a step, and the setting up of a tool is not. */
function preparesTarget({ text }: RunbookStep): boolean {
  return text.includes("{{") && /\b(backup|snapshot|\w*dump|drain|cordon|pause|silence|lock)\b/.test(text);
}

function isSetup({ commands, isPreamble }: RunbookStep): boolean {
  const doing = commands.filter(([name]) => !/^(cd|echo|exit|true)$/.test(name ?? ""));
  const isPinned = doing.some((words) => /\b(apt(-get)?|apk) .*\w=[\d{]/.test(words.join(" ")));
  return !isPreamble && !isPinned && doing.length > 0 && doing.every((words) => SETUP_COMMAND.test(words.join(" ")));
}

function withoutOutput(session: string): string {
  let continues = false;
  return session
    .split("\n")
    .flatMap((line) => {
      const typed = /^\s*[$%❯] (.*)/.exec(line)?.[1] ?? (continues ? line.replace(/^> /, "") : undefined);
      continues = typed !== undefined && /(\\|\||&&)$/.test(typed);
      return typed ?? [""];
    })
    .join("\n");
}

function stepsIn(source: string, fence: Fence): RunbookStep[] {
  const text = source.replace(/\\[^\S\n]+(#.*)?$/gm, "\\");
  const script = parse(text);
  if (script.errors) {
    const paragraphs = text.split(/\n\s*\n/);
    const parts = paragraphs.length > 1 ? paragraphs : text.split(/(?<!\\)\n/);
    const isWhole = (part: string) => !parse(part).errors;
    return parts.length > 1 && !text.includes("<<")
      ? parts.filter(isWhole).flatMap((part) => stepsIn(part, fence))
      : [];
  }
  const steps: RunbookStep[] = [];
  let from = 0;
  for (const statement of script.commands) {
    const nodesOf = indexNodes(statement);
    const ends = nodesOf("HereDoc").map((document) => document.closing?.end ?? text.length);
    const end = Math.max(statement.end, ...ends.filter((one) => one <= text.length));
    const gap = text.slice(from, Math.max(from, statement.pos));
    const step = describe(statement, nodesOf, text.slice(statement.pos, end));
    const standsApart = /#|\n\s*\n/.test(gap) || /^[^\S\n]+#/.test(text.slice(end));
    if (step) steps.push({ ...step, fence, comment: gap.replace(from > 0 ? /^.*/ : /^/, "").trim(), standsApart });
    from = end;
  }
  return steps;
}

function describe(
  statement: Statement,
  nodesOf: NodesOfType,
  text: string,
): Omit<RunbookStep, "fence" | "comment" | "standsApart"> | undefined {
  const nodes = nodesOf("Command");
  const commands = nodes.flatMap(({ name, args }) => (name ? [[name.value, ...args.map((arg) => arg.text)]] : []));
  // Sample output, slash commands and prose parse as commands too.
  if (
    commands.some(
      ([name = ""]) => !/^([a-z_][\w.+-]*|[.:[]|(\.{0,2}|~|\$\S+|\{\{\S+)\/\S*[/.]\S*|\.\/\S+|\$\S+)$/.test(name),
    )
  )
    return undefined;
  const functions = nodesOf("Function").map((node) => node.name.value);
  const assigned = nodesOf("Assignment").filter(
    (assignment) => !nodes.some((node) => node.name && node.prefix.includes(assignment)),
  );
  const read = commands.flatMap(([name, ...args]) => (/^(read|mapfile|readarray)$/.test(name ?? "") ? args : []));
  const loops = nodesOf("For").map((loop) => loop.name.value);
  const expanded = [
    ...nodesOf("SimpleExpansion").map((part) => part.text.slice(1)),
    ...nodesOf("ParameterExpansion").map((part) => part.parameter),
  ];
  const { type } = statement.command;
  return {
    text: text.trim(),
    commands,
    programs: commands.flatMap((words) => programOf(words) ?? []).filter((name) => !functions.includes(name)),
    defines: [...functions, ...assigned.map((assignment) => assignment.name), ...read, ...loops],
    uses: [...expanded, ...commands.map(([name = ""]) => name)],
    isPreamble:
      type === "Function" || commands.every(([name = ""]) => /^(export|set|declare|readonly|local)$/.test(name)),
  };
}

export const isWellKnown = (step: RunbookStep) => step.programs.some((program) => WELL_KNOWN.test(program));

/** Whether the step changes files on a server. */
export const tendsServer = ({ text }: RunbookStep) => SERVER_CHANGE.test(text);

/** Whether the step acts on something outside: a service's CLI, the network, or a server's files. */
export function reachesOut(step: RunbookStep): boolean {
  return (
    tendsServer(step) ||
    step.programs.some((program) => !PURE_TOOLS.has(program) || program === "curl" || program === "wget") ||
    (hasInlineCode(step.text) && /https?:\/\//.test(step.text))
  );
}
