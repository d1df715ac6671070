import { fakeValue, isSecret, isSetting, isSystemVariable } from "../slots/environment.js";
import { extensionOf } from "../slots/extensions.js";
import type { Placeholders } from "./placeholders.js";
import { CHORES, isWellKnown, type RunbookStep, reachesOut, SCRIPT_WORD } from "./steps.js";

export const isBaseUrl = (name: string, text: string) =>
  /UR[LI]$/i.test(name) && new RegExp(`\\$\\{?${name}\\}?"?/`).test(text);

/** A variable in the path of a spelled-out URL names the thing to act on, though its name be that of an address. */
export const isInPath = (name: string, text: string) =>
  /^(\w+_)?(BASE|HOST|SERVER|DOMAIN)$/.test(name) &&
  new RegExp(`https?://[\\w.-]+/[^\\s"']*\\$\\{?${name}\\b`).test(text);

const AMOUNT = /^(\d{1,4}[a-z%]{0,2}|true|false)$/i;
const SAMPLE_STEM =
  /^(\.\/)?((input|file|data|example|sample|document|my|source|image|photo|video|audio|report|test)[\w-]{0,8}|(in|doc|a|b)\d?)\./i;

/** Makes inputs of what a reader would replace: `NAME=example` at the top, and the names of sample files. */
export function withInputs(step: RunbookStep, steps: RunbookStep[], placeholders: Placeholders): string {
  const secret = /^(export )?(\w+)=[^$]*$/.exec(step.text);
  if (secret?.[2] && isSecret(secret[2])) return `${secret[1] ?? ""}${secret[2]}=${fakeValue(secret[2])}`;
  const [, keyword = "", name, example] = /^(export )?([A-Za-z_]\w*)=["']?([^"'$`(){}\n]*)["']?$/.exec(step.text) ?? [];
  if (name && example !== undefined) {
    if (isSetting(name) || steps.some((other) => isBaseUrl(name, other.text))) return step.text;
    const isRead = steps.some((other) => other.uses.includes(name));
    const isAtTop = steps.slice(0, steps.indexOf(step)).every((other) => other.isPreamble);
    const isCounter = steps.some((other) => other !== step && other.defines.includes(name));
    if (!isRead || !isAtTop || isCounter || !example || isSystemVariable(name)) return step.text;
    // The first such variable is the target; those after it are as likely settings, and keep their values unless probed.
    const isAmount = AMOUNT.test(example) && !/(^|_)(ID|NUMBER|PR|PID|PORT)$/i.test(name);
    const isFirst = !steps
      .slice(0, steps.indexOf(step))
      .some((other) => /^(export )?\w+=[^$]*$/.test(other.text) && !isSetting(other.defines[0] ?? ""));
    const isTarget = isFirst && !isAmount && !steps.some((other) => other.text.includes("{{"));
    return `${keyword}${name}=${placeholders.mark(name, { examples: [example], ...(!isTarget && { required: false, default: example }) })}`;
  }
  const before = steps
    .slice(0, steps.indexOf(step))
    .map((other) => other.text)
    .join("\n");
  const [, phrase] = /(?<= (?:search|ask|--query|--prompt|--text|--question)[ =])"([^"$`{}]+)"/.exec(step.text) ?? [];
  const isExample = phrase && steps.every((other) => other === step || other.isPreamble) && !isWellKnown(step);
  const text = isExample
    ? step.text.replace(`"${phrase}"`, () => placeholders.mark("text", { examples: [phrase] }))
    : step.text;
  return text.replace(/(?<=[\s@]"?)(?<!(?:>|-o|--output|tee)\s+"?)(?:\.\/)?\w[\w-]*\.\w+(?=["\s]|$)/g, (file) => {
    const isSample =
      SAMPLE_STEM.test(file) ||
      (!reachesOut(step) &&
        !/^(out|[A-Z])/.test(file) &&
        step.programs.some((program) => !CHORES.test(program) && program !== "git"));
    const isMade = new RegExp(`(>|-o|--output|tee)\\s*"?${file.replaceAll(".", "\\.")}`).test(
      `${before}\n${step.text}`,
    );
    return isSample && !isMade && extensionOf(file) && !SCRIPT_WORD.test(file) && !step.text.includes("<<")
      ? placeholders.mark(file)
      : file;
  });
}
