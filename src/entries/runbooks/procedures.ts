import { type Cuts, quoteStart } from "../cuts.js";
import type { Fence } from "../instructions/markdown.js";
import { isWellKnown, type RunbookStep, reachesOut } from "./steps.js";

/** A SKILL.md with no more commands than this tells one procedure, unless it says otherwise. */
const SHORT_DOCUMENT = 14;
const MAX_STEPS = 40;

export const NUMBERED =
  /^\W*((step|phase|stage)\s*(\d|one|two|three|four|five)|\d+[a-z]?[.):、]\s*\D|第.{1,2}步|步骤\s*\d)/i;
const NEXT =
  /^\W*(then|next|now|after(wards)?|once|finally|lastly|verify|verification|confirm|check|validate|wait|clean ?up|finish|and|然后|接着|最后|验证)\b/i;
const FIRST = /^\W*(first|before|pre-?(check|flight)s?|prepar\w+|prerequisites?|首先)\b/i;
const ALTERNATIVE =
  /^\W*(or|alternative(ly)?|otherwise|instead|if|option(al(ly)?| \w)|variant|method \w|to (undo|revert|roll ?back)|on (mac|linux|windows)\w*|(for )?examples?|e\.g|或者?|如果|示例)\b|\binstead\b|\balternatively\b/im;
/** A condition that only says to go on. */
const WENT_WELL =
  /^\W*(if|when|once)\b(?![^,]*(\bnot?\b|n't))[^,]*\b(succe\w+|pass(es|ed)|work(s|ed)|ok(ay)?|green|good|fine|right|done|complete[sd]?|finish(es|ed))\b/i;
const ASIDE = /\b(roll(ing)? ?back|undo|revert|troubleshoot\w*|if|alternatives?|optional|examples?)\b/i;
const REFERENCE =
  /\b(commands|reference|examples|options|cheat ?sheet|common|useful|operations|endpoints|tasks|recipes|patterns|tips|queries|actions|variants|troubleshooting|api)\b|命令|示例|常用/i;
const OPERATION =
  /^\W*(list|get|show|view|read|search|find|query|fetch|add|edit|update|delete|remove|convert|extract|basic|advanced|with|by|from)\b/i;
const PROCEDURE = /\b(steps|procedure|runbook|workflow|process|in order|sequence)\b|步骤|流程/i;

/** Groups a document's steps into what is run together: one group for a procedure, one for each independent command. */
export function groupSteps(fences: RunbookStep[][], cuts: Cuts): RunbookStep[][] {
  const all = fences.flat();
  const isShort = all.filter((step) => !step.isPreamble).length <= SHORT_DOCUMENT;
  const groups: RunbookStep[][] = [];
  let open: RunbookStep[] | undefined;
  for (const steps of fences) {
    const actions = steps.filter((step) => !step.isPreamble);
    if (actions.length === 0) continue;
    if (!isSequence(actions, steps, isShort)) {
      groups.push(...actions.map((step) => [step]));
      open = undefined;
      continue;
    }
    if (open && follows(open, actions, isShort)) {
      if (open.length < MAX_STEPS) {
        open.push(...actions);
        continue;
      }
      cuts.add(`${MAX_STEPS} steps for a runbook`, quoteStart(actions[0]?.text ?? ""));
    }
    open = actions;
    groups.push(open);
  }
  return groups.map((group) => withDefinitions(group, all));
}

const titleOf = (fence: Fence) => fence.headings.at(-1) ?? "";
const leadOf = (fence: Fence) => fence.lead.split("\n").at(-1) ?? "";
const subtitleOf = (fence: Fence) => (fence.headings.length > 1 || fence.section > 0 ? titleOf(fence) : "");
/** Whether its heading offers a choice of commands. In a short document, the items of a list speak for themselves. */
const isMenu = (fence: Fence, isShort: boolean) => !(isShort && fence.isItem) && REFERENCE.test(subtitleOf(fence));
const inputsOf = (steps: RunbookStep[]) =>
  new Set(
    steps
      .flatMap((step) => step.text.match(/\{\{[^{}]+\}\}|\$\{?[A-Za-z_]\w*/g) ?? [])
      .map((input) => input.replace("${", "$")),
  );
const shareInput = (a: RunbookStep[], b: RunbookStep[]) => [...inputsOf(a)].some((input) => inputsOf(b).has(input));

const mayShareTarget = (a: RunbookStep[], b: RunbookStep[]) =>
  shareInput(a, b) || inputsOf(a).size === 0 || inputsOf(b).size === 0;
const isInReference = (fence: Fence) => REFERENCE.test(fence.headings.slice(1).join(" "));

function feeds(earlier: RunbookStep[], later: RunbookStep[]): boolean {
  return earlier.some((step) => {
    const written = Array.from(
      step.text.matchAll(/(?:\s>|\s-o|\s--output)\s*"?([^\s"&|;]{4,})/g),
      ([, file = ""]) => file,
    );
    const isRead = (file: string, { text }: RunbookStep) =>
      !file.startsWith("/dev/") && text.includes(file) && !text.includes(`> ${file}`) && !text.includes(`-o ${file}`);
    return later.some(
      (next) =>
        written.some((file) => isRead(file, next)) ||
        step.defines.some((name) => next.uses.includes(name) && !next.defines.includes(name)),
    );
  });
}

/** The same command again with other options is a variant, not a next step. */
function repeats(earlier: RunbookStep[], later: RunbookStep[]): boolean {
  const head = ({ text }: RunbookStep) =>
    /^(curl|wget)\b/.test(text) ? text : text.replace(/\s+-\S+(\s+[^\s{"$-]\S*$)?/g, "").trim();
  return later.some((next) => earlier.some((step) => step.text !== next.text && head(step) === head(next)));
}

/** A tool of the skill's own, shown with one subcommand several times, is being demonstrated. */
function demonstrates(actions: RunbookStep[]): boolean {
  const heads = actions.flatMap((step) =>
    isWellKnown(step) ? [] : [/^[\w-]+( [a-z-]+(?= |$))?/.exec(step.text)?.[0]],
  );
  return heads.filter((head, index) => heads.indexOf(head) < index).length * 3 >= actions.length;
}

function isSequence(actions: RunbookStep[], steps: RunbookStep[], isShort: boolean): boolean {
  const [first, ...rest] = actions;
  if (!first || rest.length === 0) return true;
  const { fence } = first;
  if (fence.isRunOnLoad) return true;
  if (rest.some((step) => ALTERNATIVE.test(step.comment))) return false;
  if (
    /^#!|^set -e/m.test(fence.text) ||
    rest.some((step) => NUMBERED.test(step.comment) || /^\W*(then|finally)\b/i.test(step.comment))
  )
    return true;
  const fed = rest.filter((step, index) => feeds(actions.slice(0, index + 1), [step]));
  if (fed.length * 3 >= rest.length) return true;
  if (!isShort && isMenu(fence, isShort)) return false;
  const isCompact = !steps.slice(1).some((step) => step.standsApart);
  if (!actions.some(reachesOut))
    return isCompact && actions.some((step) => /^(cd|mkdir|cp|mv|rm|git (add|commit|checkout))\b/.test(step.text));
  if (rest.some((step, index) => repeats(actions.slice(0, index + 1), [step]))) return false;
  const isNumbered = fence.list !== undefined || [titleOf(fence), leadOf(fence)].some((text) => NUMBERED.test(text));
  if (isNumbered || (!(isShort && fence.isItem) && PROCEDURE.test(titleOf(fence)))) return true;
  if (demonstrates(actions)) return false;
  const isOneTool = new Set(actions.map((step) => step.programs[0])).size === 1;
  if (!isShort) return isCompact && !isOneTool;
  const sharing = actions.filter((step) =>
    shareInput(
      [step],
      actions.filter((other) => other !== step),
    ),
  );
  if (isMenu(fence, isShort)) return isCompact && sharing.length === actions.length;
  return sharing.length * 2 > actions.length || !isOneTool || (isCompact && inputsOf(actions).size <= 2);
}

/** Whether a fence carries on the procedure before it. */
function follows(open: RunbookStep[], next: RunbookStep[], isShort: boolean): boolean {
  const before = open.at(-1)?.fence;
  const fence = next[0]?.fence;
  if (!before || !fence) return false;
  if (fence.list !== undefined && open.some((step) => step.fence.list === fence.list)) return !isMenu(fence, isShort);
  const lead = leadOf(fence);
  if (fence.section === before.section) {
    if (WENT_WELL.test(lead)) return true;
    if (ALTERNATIVE.test(lead)) return false;
    if (NUMBERED.test(lead) || /^\W*(then|next|finally|after)\b/i.test(lead) || feeds(open, next)) return true;
    if (repeats(open, next) || demonstrates([...open, ...next]) || [before, fence].every((one) => isMenu(one, isShort)))
      return false;
    if (NUMBERED.test(titleOf(fence)) && PROCEDURE.test(fence.headings.join(" "))) return true;
    const reaches = [...open, ...next].some(reachesOut);
    return isShort && reaches && (mayShareTarget(open, next) || NEXT.test(lead));
  }
  const title = titleOf(fence);
  if (fence.chapter === before.chapter && NUMBERED.test(title) && NUMBERED.test(titleOf(before))) {
    // Features get numbered as well as steps.
    const isSteps = /step|phase|stage|步/i.test(title) || PROCEDURE.test(fence.headings.at(-2) ?? "");
    const isRestart = /^\D*1\b/.test(title);
    if (isRestart) return false;
    if (isSteps || feeds(open, next)) return true;
    return isShort && !next.every((step) => repeats(open, [step])) && mayShareTarget(open, next);
  }
  if (!isShort || ASIDE.test(title) || repeats(open, next)) return false;
  // Plain headings over one target's commands are stages, unless they name the operations of an API.
  const isStage =
    fence.chapter === before.chapter &&
    ![title, titleOf(before)].some((one) => OPERATION.test(one) || ASIDE.test(one)) &&
    !isInReference(fence);
  if (isStage && shareInput(open, next) && [...open, ...next].every(isWellKnown) && next.some(reachesOut)) return true;
  return NEXT.test(title) || NEXT.test(lead) || FIRST.test(titleOf(before)) || feeds(open, next);
}

/** Adds the earlier steps that define what the group uses, and the shell options of its own fences. */
function withDefinitions(group: RunbookStep[], all: RunbookStep[]): RunbookStep[] {
  const last = all.indexOf(group.at(-1) as RunbookStep);
  const wanted = new Set<string>();
  const steps: RunbookStep[] = [];
  for (const step of all.slice(0, last + 1).reverse()) {
    const isOwn = step.isPreamble && group.some((member) => member.fence === step.fence);
    const isNeeded =
      step.defines.some((name) => wanted.has(name)) && (step.isPreamble || /^(export )?\w+=/.test(step.text));
    if (!group.includes(step) && !isNeeded && !(isOwn && /^(set|export)\b/.test(step.text))) continue;
    steps.unshift(step);
    for (const name of step.defines) wanted.delete(name);
    for (const name of step.uses) if (!step.defines.includes(name)) wanted.add(name);
  }
  return steps;
}
