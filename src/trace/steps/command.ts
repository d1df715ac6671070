import path from "node:path";
import type { CommandEffect } from "../../sandbox/contract.js";
import { FILE_TOOLS } from "../../sandbox/treatment/files.js";
import { INPUT_NAME, OUTPUT_NAME } from "../content.js";
import { asideOf, inSeconds, TAKES_TIME, typeAndName, usualName, usualProgram } from "../equivalences.js";
import { parseJsonStructure } from "../json.js";
import { MADE_BY_STAND_IN, type Observation, WORK_FOLDER } from "../observation.js";
import { withNamedOperands } from "./files.js";
import { addField, addJson, addWord, emptyParts, oneLine, type Parts } from "./parts.js";
import { remoteCommands } from "./remote.js";
import { statementsOf } from "./sql.js";

/** In place of a name that a skill chose for a file of its own. */
export const LOCAL_FILE = "(a local file)";

const FLAG = /^(--?[a-zA-Z][\w.-]*)(?:=(.*))?$/s;
const SETTING = /^([a-zA-Z][\w./-]*)=([^=\s]+)$/;
/** Most programs read variables that start with their own name. */
const VARIABLE_PREFIXES: Record<string, string> = {
  psql: "PG",
  terraform: "TF_",
  gcloud: "CLOUDSDK",
  gsutil: "CLOUDSDK",
  helm: "KUBE",
};
/** Any program may read these. sandboxes/bin/sudo sets RUN_AS. */
const COMMON_VARIABLE = /(^|_)(ENV|ENVIRONMENT|STAGE|DRY_?RUN|FORCE)$|^RUN_AS$/;
const SANDBOX_FOLDER = /^(\$PWD|~$|\/(skill|plugin|tmp)\b|$)/;

export function commandParts(effect: CommandEffect, observation: Observation): Parts[] {
  return remoteCommands(effect)
    .map((command) => partsOf(command, observation))
    .map(withOneWayToBranch)
    .flatMap(statementsOf)
    .flatMap(withNamedOperands);
}

function partsOf({ argv, stdin, texts = [], cwd = "", env = {} }: CommandEffect, observation: Observation): Parts {
  const [name = "", ...args] = argv.map((word) => word.replaceAll(`${WORK_FOLDER}/`, "").replace(/^\.\//, ""));
  const shown = [path.basename(name)];
  const [program = "", ...subcommands] = usualProgram(path.basename(name));
  const parts = emptyParts(program);
  for (const word of subcommands) addValue(parts, word, undefined);
  let open: string | undefined;
  args.forEach((word, n) => {
    const [, flag, joined] = FLAG.exec(word) ?? [];
    const holder = flag ?? open;
    const value = flag ? joined : word;
    shown.push(quotedIfNeeded(word));
    open = undefined;
    if (word === "--" || word === "sudo") return;
    const aside = asideOf(program, holder ?? "");
    if (aside) parts.asides.push([aside, word]);
    if (flag && (!aside || aside === "message")) parts.flags.push(flag);
    if (value === undefined) open = aside === "display" ? undefined : flag;
    else if (!aside) addValue(parts, meaningOf(value, texts[n + 1], observation), holder);
  });
  const piped = parseJsonStructure(stdin);
  if (piped) addJson(parts, piped, "stdin.");
  else addField(parts, "stdin", stdin.trim());
  const setting = Object.entries(env).filter(
    ([variable, value]) =>
      isReadBy(program, variable) ||
      (COMMON_VARIABLE.test(variable) && !/^(root|0|false)$/.test(value) && !args.some((word) => word.includes(value))),
  );
  for (const field of setting) addField(parts, ...field);
  const place = SANDBOX_FOLDER.test(cwd) ? "" : cwd;
  addField(parts, "cwd", place);
  const prefix = [...(place ? [`cd ${place} &&`] : []), ...setting.map((field) => field.join("="))];
  return { ...parts, shown: oneLine([...prefix, ...shown, stdin.trim() && `<<< ${stdin}`].join(" ")) };
}

/** The sandbox records `switch` and `branch` as `checkout`, each with flags of its own. */
function withOneWayToBranch(parts: Parts): Parts {
  const isBranching = parts.program === "git" && parts.words.some(({ text }) => text === "checkout");
  return isBranching ? { ...parts, flags: [], words: parts.words.map(({ text }) => ({ text })) } : parts;
}

function quotedIfNeeded(word: string): string {
  return /[\s"']/.test(word) ? JSON.stringify(word) : word;
}

/** A manifest or a query in a file is what it says, whatever the file is called. */
function meaningOf(word: string, text: string | undefined, { files, effects }: Observation): string {
  if (word.includes(INPUT_NAME)) return word;
  const isRead = effects.some((effect) => effect.type === "command" && effect.texts?.[effect.argv.indexOf(word)]);
  const isOwn =
    /(^|[=@])\/(tmp|skill)\//.test(word) ||
    word.includes(OUTPUT_NAME) ||
    (/^[^/~].*\.|^\./.test(word) && (isRead || `work/${word}` in files));
  if (!isOwn) return word;
  const key = /^[\w.-]+=/.exec(word)?.[0] ?? "";
  if (text === MADE_BY_STAND_IN) return key + LOCAL_FILE;
  const content = text
    ?.trim()
    .replace(/[^\S\n]+/g, " ")
    .replace(/ ?\n\s*/g, "\n");
  return content ? key + content : word.includes("/skill/") ? word : key + LOCAL_FILE;
}

function isReadBy(program: string, variable: string): boolean {
  const prefixes = [program.slice(0, program.startsWith("pg") ? 2 : 4).toUpperCase(), VARIABLE_PREFIXES[program]];
  return prefixes.some((prefix) => prefix && variable.startsWith(prefix)) && !asideOf(program, variable);
}

function addValue(parts: Parts, text: string, flag: string | undefined): void {
  const json = parseJsonStructure(text);
  const [, key, setting = ""] = SETTING.exec(text) ?? [];
  const [type, name = ""] = typeAndName(parts.program, text, flag);
  const plain = text.trim().replace(/;$/, "");
  if (FILE_TOOLS.includes(parts.program)) parts.words.push({ text, ...(flag && { flag }) });
  else if (json) addJson(parts, json, `${flag ?? ""}.`);
  else if (key) addField(parts, key, setting);
  else if (type) parts.words.push({ text: usualName(parts.program, type), ...(flag && { flag }) }, { text: name });
  else if (flag) addWord(parts, { text: TAKES_TIME.test(flag) ? inSeconds(plain) : plain, flag });
  else addWord(parts, { text: usualName(parts.program, plain) });
}
