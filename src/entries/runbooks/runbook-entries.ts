import { parse } from "unbash";
import { print } from "unbash/printer";
import { type Given, type Parameter, parameterAt } from "../../analysis/arguments/signature.js";
import { hashData } from "../../base/hash.js";
import { SKILL_PATH } from "../../sandbox/contract.js";
import { indexNodes } from "../../syntax/shell-tree.js";
import { type Cuts, quoteStart } from "../cuts.js";
import type { Entry } from "../entry.js";
import type { Instructions } from "../instructions/markdown.js";
import { addProseNotes } from "../instructions/prose-notes.js";
import type { ScriptFinder } from "../instructions/script-finder.js";
import { isSetting, isSkillFolderName, isSystemVariable } from "../slots/environment.js";
import { finishSlots } from "../slots/finish.js";
import { isContextIn } from "./context.js";
import { valuesIn } from "./examples.js";
import { withInlineSteps } from "./inline-steps.js";
import { withPastedText } from "./pasted-text.js";
import { Placeholders } from "./placeholders.js";
import { groupSteps } from "./procedures.js";
import { isBaseUrl, isInPath, withInputs } from "./sample-inputs.js";
import { CHORES, type RunbookStep, reachesOut, readSteps, SCRIPT_WORD, tendsServer } from "./steps.js";

export interface Runbooks {
  entries: Entry[];
  /** Those that call a service or the network. */
  outward: Set<Entry>;
  /** The tokens and settings that they read. */
  settings: string[];
  programs: string[];
  /** Why the shell in the instructions, if there is any, gave no entry. */
  lack: "no-commands" | "missing-script" | "no-work" | "only-context";
}

const MAX_GROUPS = 200;
const MAX_ORDERS = 500;

/** These run whatever the user's own project defines. */
const PROJECT_TASK =
  /^((npm|pnpm|yarn|bun) (run|test|start|build|lint|dev)|(cargo|go|dotnet|mvn|swift) (build|test|check|vet)|(npx )?(tsc|jest|vitest|eslint|pytest|make|deactivate)|poetry (run|shell))\b/;

/** The entries made of the instructions' own shell commands. */
export function findRunbooks(instructions: Instructions, finder: ScriptFinder, cuts: Cuts): Runbooks {
  const placeholders = new Placeholders(
    instructions.prose.join("\n"),
    [...instructions.fences, ...instructions.orders].map(({ text }) => text),
  );
  const fenced = withPastedText(instructions.fences).map((fence) => readSteps(fence, placeholders, cuts));
  const inline = cuts
    .keep(instructions.orders, MAX_ORDERS, "inline commands", ({ text }) => quoteStart(text))
    .map((fence) => readSteps(fence, placeholders, cuts));
  const fences = withInlineSteps(fenced, inline);
  const found: Runbooks = {
    entries: [],
    outward: new Set(),
    settings: [],
    programs: [],
    lack: fences.flat().length > 0 ? "no-work" : "no-commands",
  };
  const isContext = isContextIn(instructions, fences.flat().length);
  const drafts: Draft[] = [];
  const first = (groups: RunbookStep[][]) =>
    cuts.keep(groups, MAX_GROUPS, "groups of commands", ([step]) => quoteStart(step?.text ?? ""));
  for (const group of first(groupSteps(first(fences.filter((steps) => steps.length > 0)), cuts))) {
    if (isContext(group)) {
      if (found.lack === "no-work") found.lack = "only-context";
      continue;
    }
    const scripts = group
      .flatMap(scriptsRunBy)
      .filter((script) => finder.resolve(script) || !isInstalled(script, group));
    const isWritten = (script: string) => group.some((step) => step.text.includes(`> ${script}`));
    const own = group.filter((step) => step.commands.some((words) => finder.callIn(words.map(asUsageWord))));
    if (scripts.some((script) => !finder.resolve(script) && !isWritten(script))) found.lack = "missing-script";
    // A call of a script is that script's entry, unless it is one step among others.
    else if (
      own.length === 0 ||
      (own.length === scripts.length && group.some((step) => !own.includes(step) && reachesOut(step)))
    ) {
      const draft = draftOf(group, placeholders, finder);
      if (doesWork(draft, fences.flat().length) && !drafts.some((other) => absorbs(other, draft))) {
        drafts.push(draft);
      }
    }
  }
  for (const draft of drafts.filter(
    (one) => !drafts.some((other) => other !== one && one.marked.size === 0 && absorbs(other, one)),
  )) {
    const entry = toEntry(draft, instructions.prose);
    found.entries.push(entry);
    if (draft.steps.some(reachesOut)) found.outward.add(entry);
    found.settings.push(...draft.settings);
    found.programs.push(...draft.steps.flatMap((step) => step.programs));
  }
  return found;
}

interface Draft {
  steps: RunbookStep[];
  text: string;
  marked: Map<string, Parameter>;
  variables: Parameter[];
  settings: string[];
  calls: Given[];
}

const asUsageWord = (text: string) => ({ text: text.replace(/["']/g, ""), quoted: false, group: 0, variadic: false });

/** Some products install their tools as `name.sh`. They are run by that bare name, and with long options. */
function isInstalled(script: string, steps: RunbookStep[]): boolean {
  const isCall = ([name, ...args]: string[]) => name === script && args.some((word) => /^--?\w\w/.test(word));
  return /^[\w-]+\.sh$/.test(script) && steps.some(({ commands }) => commands.some(isCall));
}

function scriptsRunBy({ commands }: RunbookStep): string[] {
  return commands.flatMap((words) => {
    const [name = "", ...args] = words.map((word) => word.replace(/["']/g, ""));
    const isLauncher =
      /^(python[\d.]*|node|perl|ruby|awk|bash|sh|zsh|uv|bun|tsx|deno|source|\.|\$\S+)$/.test(name) || args[0] === "tsx";
    const script = (isLauncher ? [name, ...args.slice(0, 4)] : [name]).find((word) => SCRIPT_WORD.test(word));
    if (isLauncher && /^\{\{[^}]*(py|js|sh|script)[^}]*\}\}$/.test(args[0] ?? "")) return args.slice(0, 1);
    return script ?? (/^[~$/].*\/skills?\//.test(name) ? name : []);
  });
}

function draftOf(steps: RunbookStep[], placeholders: Placeholders, finder: ScriptFinder): Draft {
  let text = steps.map((step) => withInputs(step, steps, placeholders)).join("\n");
  for (const script of new Set(steps.flatMap(scriptsRunBy))) {
    const path = finder.resolve(script);
    if (path) text = text.replaceAll(script, `${SKILL_PATH}/${path}`);
  }
  const defined = new Set(steps.flatMap((step) => step.defines));
  const nodesOf = indexNodes(parse(text));
  const inFunctions = nodesOf("Function").map((node) => text.slice(node.pos, node.end));
  const outside = inFunctions.reduce((rest, body) => rest.replace(body, ""), text);
  const free = new Map<string, string | undefined>();
  for (const { text } of nodesOf("SimpleExpansion")) free.set(text.slice(1), undefined);
  for (const { parameter, operation } of nodesOf("ParameterExpansion")) {
    const hasDefault = operation?.type === "Default" && /[-=]$/.test(operation.operator) && operation.operand.value;
    if (hasDefault || !free.has(parameter)) free.set(parameter, hasDefault || undefined);
    if (operation?.type === "Default" && text.includes(`${parameter}=`)) defined.delete(parameter);
  }
  const draft: Draft = { steps, text, marked: new Map(), variables: [], settings: [], calls: [] };
  for (const [, name = ""] of text.matchAll(/(?:environ|getenv|process\.env)\W{1,3}(?:get\W{2,3})?([A-Z][A-Z\d_]+)/g))
    if (isSetting(name)) draft.settings.push(name);
  let positionals = 0;
  for (const [name, fallback] of free) {
    if (defined.has(name) || isSystemVariable(name) || !/^[A-Za-z_1-9]/.test(name)) continue;
    if (/^\d+$/.test(name)) {
      if (new RegExp(`\\$\\{?${name}`).test(outside)) positionals = Math.max(positionals, Math.min(Number(name), 9));
    } else if (name === "ARGUMENTS") draft.text = `${name}=${placeholders.mark("arguments")}\n${draft.text}`;
    else if (
      (isSetting(name) && !isInPath(name, text)) ||
      isBaseUrl(name, text) ||
      isSkillFolderName(name) ||
      /_PLUGIN_ROOT$/.test(name)
    )
      draft.settings.push(...(fallback ? [] : [name]));
    else
      draft.variables.push(
        parameterAt({ at: "env", variable: name }, { names: [name], required: !fallback, default: fallback }),
      );
  }
  const marks = Array.from({ length: positionals }, (_, index) => placeholders.mark(`arg ${index + 1}`));
  if (positionals > 0) draft.text = `set -- ${marks.join(" ")}\n${draft.text}`;
  draft.marked = placeholders.in(draft.text);
  const examples = [...draft.marked.values()].map((parameter) => [parameter, parameter.examples[0]] as const);
  draft.calls.push(new Map(examples));
  return draft;
}

/** Chores do no work of the skill's own, nor do local commands with nothing to work on, unless they are all it has. */
function doesWork({ steps, marked, variables, text }: Draft, stepsInDocument: number): boolean {
  const programs = steps
    .flatMap((step) => (PROJECT_TASK.test(step.text) ? [] : step.programs))
    .filter((program) => !CHORES.test(program));
  if (
    (programs.length === 0 && !steps.some(tendsServer)) ||
    /(^|\s)(\.{3}|…)(\s|$)/.test(text.replace(/"[^"]*"|'[^']*'/g, ""))
  )
    return false;
  if (steps.some(reachesOut) || marked.size + variables.length > 0) return true;
  return stepsInDocument <= 3 && workFolderOf(steps) !== undefined;
}

function workFolderOf(steps: RunbookStep[]): Entry["workFolder"] {
  const commands = steps.flatMap((step) => step.commands.map((words) => words.join(" ")));
  if (commands.some((command) => /^git (?!clone|init|config|-C)/.test(command))) return "git";
  return commands.some((command) => /^(find|du|grep -\w*r\w*|rg)\b.* (\.|\*)( |$)|^find \./.test(command))
    ? "folder"
    : undefined;
}

/** Whether the second is the first again, or an example of it, which the first then keeps. */
function absorbs(template: Draft, instance: Draft): boolean {
  if (template.text === instance.text) return true;
  const values = instance.marked.size === 0 && valuesIn(template.text, instance.text);
  if (!values) return false;
  const call: Given = new Map();
  for (const [name, value] of values) {
    const parameter = template.marked.get(name);
    if (!parameter) return false;
    if (!parameter.examples.includes(value)) parameter.examples.push(value);
    call.set(parameter, value);
  }
  template.calls.push(call);
  return true;
}

function toEntry({ steps, text, marked, variables, calls }: Draft, prose: string[]): Entry {
  const parameters = [...marked.values(), ...variables];
  for (const parameter of parameters) addProseNotes(parameter, prose);
  for (const [name, parameter] of marked) parameter.names.unshift(name);
  const names = [...marked.keys()];
  const anonymous = text.replace(/\{\{([^{}]+)\}\}/g, (whole, name) =>
    marked.has(name) ? `{{${names.indexOf(name)}}}` : whole,
  );
  const workFolder = workFolderOf(steps);
  return {
    id: "runbook",
    program: ["bash", "-c"],
    runbook: text,
    ...finishSlots(parameters, calls),
    ...(workFolder && { workFolder }),
    source: "instructions",
    documented: true,
    codeHash: hashData(print(parse(anonymous))),
  };
}
