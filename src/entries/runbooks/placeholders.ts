import type { Hint } from "../../analysis/arguments/hint.js";
import { choicesIn, wordsOf } from "../../analysis/arguments/names.js";
import { type Parameter, parameterAt } from "../../analysis/arguments/signature.js";
import { SKILL_PATH } from "../../sandbox/contract.js";
import { readsAsName } from "../instructions/capitals.js";
import { ANGLE_PLACEHOLDER } from "../instructions/usage-line.js";
import { fakeValue, isSecret, isSkillFolderName } from "../slots/environment.js";
import { extensionOf } from "../slots/extensions.js";
import { slotName } from "../slots/finish.js";
import { hintOfNoun } from "../slots/vocabulary.js";
import { namedValuesIn } from "./named-values.js";

/** The placeholders of one SKILL.md, by slot name: the same name means the same value in every fence. */
export class Placeholders {
  readonly #byName = new Map<string, Parameter>();
  #namedValues?: Set<string>;

  /** The prose and the other code tell an upper-case placeholder from an upper-case keyword. */
  constructor(
    readonly prose: string,
    private readonly code: string[],
  ) {}

  standsForValue(word: string): boolean {
    this.#namedValues ??= namedValuesIn(this.prose, this.code);
    return this.#namedValues.has(word);
  }

  /** The text that stands for a placeholder from now on. */
  mark(label: string, known: Partial<Parameter> = {}): string {
    if (isSkillFolderName(label)) return SKILL_PATH;
    if (isSecret(label))
      return fakeValue(
        wordsOf(label)
          .join("_")
          .toUpperCase()
          .replace(/^YOUR_/, ""),
      );
    const choices = choicesIn(label);
    let name = choices
      ? `${slotName(choices[0] ?? "")}-or-other`
      : slotName(label.replace(/^your[-_ ]/i, "")) || "value";
    const extension = extensionOf(label);
    if (extension && this.#byName.get(name)?.names.every((other) => extensionOf(other) !== extension))
      name += `-${extension.slice(1)}`;
    if (!this.#byName.has(name)) {
      const hints: Hint[] = extension ? [{ role: "either" }] : [];
      const details = { hints, names: [label], required: true, takesValue: true, choices, ...known };
      this.#byName.set(name, parameterAt({ at: "placeholder" }, details));
    }
    return `{{${name}}}`;
  }

  /** Copies of the parameters that the text marks, in order of first use. */
  in(text: string): Map<string, Parameter> {
    const names = Array.from(text.matchAll(/\{\{([^{}]+)\}\}/g), ([, name = ""]) => name);
    return new Map(
      names.flatMap((name) =>
        this.#byName.has(name) ? [[name, structuredClone(this.#byName.get(name)) as Parameter]] : [],
      ),
    );
  }
}

const HTML_TAG =
  /^(html|head|body|div|span|p|a|b|i|br|hr|ul|ol|li|h[1-6]|tr|td|th|em|strong|img|meta|pre)(\s|$)|=["']|\/$/;
export const hasInlineCode = (shell: string) => /\b(python3?|node) (-[ce] |-? ?<<)/.test(shell);

const TEMPLATE_KEYWORD = /^(end|else|range|json|if)$/;

/** Rewrites placeholders of every style as `{{name}}`, and drops the options that a usage line puts in brackets. */
export function markPlaceholders(shell: string, placeholders: Placeholders): string {
  const mark = (whole: string, label: string) => (TEMPLATE_KEYWORD.test(label) ? whole : placeholders.mark(label));
  return shell
    .replace(/\$ARGUMENTS\[(\d)\]/g, (_, index: string) => placeholders.mark(`argument ${index}`))
    .replace(/(?<!\$)\{\{\s*(\p{L}[\p{L}\w -]{0,40}?)\s*\}\}/gu, mark)
    .replace(
      /(?<![$%{@^\\]|awk\s.{0,200})\{(\p{L}[\p{L}\w-]{0,40})\}(?!\})/gu,
      (whole, label: string, at: number, text: string) =>
        // Braces in inline code or a jq filter are that language's own, except in a URL's path.
        (hasInlineCode(shell) && text[at - 1] !== "/") ||
        /\bf["'][^\n]*$|\b(jq|import|const)\b[^\n]*$/.test(text.slice(Math.max(0, at - 200), at))
          ? whole
          : mark(whole, label),
    )
    .replace(/[^\S\n]\[(?:--?[a-z][^[\]\n]{0,80}|options?|flags|args\.*|OPTIONS)\](\.{3})?(?=\s|$)/g, "")
    .replace(ANGLE_PLACEHOLDER, (whole) => {
      const label = whole.slice(1, -1);
      const isMarkup = HTML_TAG.test(label) || shell.includes(`</${label.split(" ")[0]}>`) || /[@$&;{]/.test(label);
      return isMarkup ? whole : placeholders.mark(label);
    })
    .replace(/[^\S\n]\[\{\{[^[\]\n]*\](?=\s|$)/g, "")
    .replace(/(?<=^[^"'\n]*\s|\s")\[(\p{L}[\p{L}_ -]{1,30})\](?=["\s]|$)/gmu, mark)
    .replace(/(?<=https?:\/\/[^\s[]{1,200}[/=])\[(\p{L}[\p{L}_ -]{1,30})\]/gu, mark)
    .replace(/(?<![\w$/.-])(?:\.?\/)?path\/to\/([\w./-]*)/g, (_, rest: string) =>
      placeholders.mark(rest.split("/").findLast(Boolean) ?? "path", { hints: [{ role: "path" }] }),
    )
    .replace(
      /(?<![\w$]|\$\{[#!]?|\{\{)(?:your[-_][a-z][\w-]*(?![\w.@-])|[A-Z][A-Z\d]+(?:_[A-Z\d]+)*(?![\w=]))/g,
      (word, at: number, text: string) =>
        isPlaceholderWord(word, text, at, placeholders) ? placeholders.mark(word) : word,
    );
}

function isPlaceholderWord(word: string, text: string, at: number, placeholders: Placeholders): boolean {
  const { prose } = placeholders;
  if (/^your[-_]|_HERE$/i.test(word)) return true;
  const head = hintOfNoun(wordsOf(word).at(-1) ?? "");
  const line = text.slice(text.lastIndexOf("\n", at) + 1, at);
  const label = /\s(?:--([\w-]+)[ =]|(\w+)=)["']?$/.exec(line.slice(-60));
  const repeatsLabel = (label?.[1] ?? label?.[2])?.toUpperCase() === word && readsAsName(word);
  const isName = !!head || repeatsLabel || placeholders.standsForValue(word);
  if (!isName && !isSecret(word) && !(word.includes("_") && prose.includes(word))) return false;
  const isVariable = new RegExp(`\\$\\{?${word}\\b|\\b${word}\\+?=|<<-?\\s*['"]?${word}\\b`).test(text);
  if (isVariable || /(^|\s)#|\b(export|unset|read|local|printenv|environ|getenv|env|grep|secret|secrets)\b/.test(line))
    return false;
  if (word.includes("_")) {
    const isExplained =
      prose.includes(word) &&
      new RegExp(`(replace|substitute|fill in|need|where)\\b[^\\n]*\\b${word}\\b|\\b${word}\\b\`? (is|\\()`, "i").test(
        prose,
      );
    // Upper-case names with a verb in them are an API's own: GET_USER, CREATE_TABLE.
    const hasVerb = /(^|_)(GET|LIST|CREATE|UPDATE|DELETE|SEND|SET|ADD|SEARCH|FETCH|CURRENT|NOT|IN|BY)_/.test(word);
    return isExplained || (!hasVerb && word.split("_").length < 4 && (!!head || isSecret(word)));
  }
  // A lone word in quotes may be SQL or a header, unless it is all that they hold, or a part of a URL.
  const isAlone =
    /(^|[\s=/])["']?$/.test(line) && /^["']?(\s|$|[/?])/.test(text.slice(at + word.length, at + word.length + 2));
  const isInProse = (line.replace(/["']$/, "").match(/["']/g)?.length ?? 0) % 2 === 1 && !line.endsWith("/");
  const isFormat =
    /^(JSON|CSV|HTML|XML|YAML|PDF|PNG|JPG|TEXT|TABLE|MAX|MIN|IN|OUT|DAY|LOG|ERROR)$/.test(word) &&
    /-\S+[\s=]["']?$/.test(line);
  const isStatement = /^\s*([A-Z]+\s|$)/.test(line);
  return isAlone && !isInProse && !isFormat && !isStatement && (isName || word === "TOKEN");
}
