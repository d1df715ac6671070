import { stepsInShell } from "./commands.js";
import type { Passage, ReadStep } from "./procedure.js";
import { shorthandsIn } from "./shorthands.js";
import { stepOfTool, toolsIn } from "./tool-calls.js";

const SHELL = /^(bash|sh|shell|zsh|console|terminal|shell-session)$/;
const DATA = /^(|json[c5l]?|ya?ml|text|txt|plaintext|tool|mcp|xml)$/;
/** A program and a word, and no sign of being a setting, a sentence or another language. */
const COMMAND =
  /^(?:\$ )?(?:[A-Z_]+=\S+ )*(?:\.{0,2}\/)?[a-z][\w./-]* +(?![=:(|]|(?:is|are|was|the|of|to|in|and|not|from|by)\b)\S/;
const HAS_ARGUMENTS = / --?[a-z]| [<$"']|\w\/\w/i;
const FORBIDS = /\b(never|do not|don['’]t|must not|mustn['’]t|avoid|instead of|rather than|not)\b[^.;:,]{0,40}$/i;
const OPTIONAL =
  /\b(alternatively|optional(ly)?|you (can|may|could)|may be|or,? (use|run|with)|if you (prefer|want|like|need)|if [^,.]{0,60}\b(fails?|errors?|hangs?|stuck|times out|goes wrong)|to (undo|abort|back out|roll back))\b/i;

/** The commands and tool calls of the instructions, in order. */
export function stepsInPassages(passages: Passage[], isOwn: (word: string) => boolean): ReadStep[] {
  const shell = passages.filter(isShell).map(({ text }) => text);
  const context = { ...shorthandsIn(shell.join("\n"), false), isOwn };
  const fenced = new Map(
    passages.filter(isShell).map((block) => {
      const origin = {
        source: "fence",
        standing: standingOf(block, block.setting, block.setting),
        isOrdered: true,
      } as const;
      return [block, stepsInShell(block, origin, context)];
    }),
  );
  const programs = new Set([
    ...[...fenced.values()].flat().map(({ step }) => step.program),
    ...context.commands.keys(),
  ]);
  return passages.flatMap((passage) => {
    const { text, form, language = "" } = passage;
    if (form === "code" && (fenced.get(passage)?.length || !DATA.test(language))) return fenced.get(passage) ?? [];
    const spans =
      form === "code"
        ? []
        : [...text.matchAll(/`([^`]+)`/g)].filter(({ 1: code = "", index }) => {
            const isOrdered = /\b(run|execute|with|via|using)\W+$/i.test(text.slice(Math.max(0, index - 12), index));
            return (
              COMMAND.test(code) && (isOrdered || HAS_ARGUMENTS.test(code) || programs.has(code.split(" ")[0] ?? ""))
            );
          });
    const standingAt = (at: number) => standingOf(passage, text.slice(Math.max(0, at - 60), at), text);
    const commands = spans.flatMap(({ 1: code = "", index }) =>
      stepsInShell({ ...passage, text: code }, { source: "inline", standing: standingAt(index) }, context),
    );
    const calls = toolsIn(text)
      .filter(({ at }) => !spans.some(({ 0: span, index }) => index <= at && at < index + span.length))
      .flatMap((tool) => stepOfTool(tool, quoteAround(passage, tool.at), standingAt(tool.at)));
    return [...commands, ...calls].map((step) => ({ ...step, isOrdered: passage.isNumbered }));
  });
}

export function isShell({ form, language = "", text }: Passage): boolean {
  if (form !== "code") return false;
  if (language) return SHELL.test(language);
  const first = text.split("\n").find((line) => /^\s*[^#\s]/.test(line)) ?? "";
  return COMMAND.test(first.trim()) && !/^\s*mcp__/.test(first);
}

function standingOf({ role }: Passage, before: string, sentence: string): ReadStep["standing"] {
  if (FORBIDS.test(before.slice(-60)) && !/\b(if|when|unless|until|without|before|forget|skip)\b/i.test(sentence))
    return "forbidden";
  return role !== "main" || OPTIONAL.test(sentence) ? "optional" : "main";
}

function quoteAround({ file, line, text, form }: Passage, at: number) {
  const start =
    form === "code"
      ? text.lastIndexOf("\n", at) + 1
      : text.length > 160
        ? text.lastIndexOf(" ", Math.max(0, at - 50)) + 1
        : 0;
  return {
    file,
    line: line + text.slice(0, start).split("\n").length - 1,
    text: text
      .slice(start, start + 400)
      .replace(/\s+/g, " ")
      .trim(),
  };
}
