import type { Parameter } from "../../analysis/arguments/signature.js";

const WHOLE_CALL = /^(python3?|node|bash|sh|uv|npx) |^\S+\.(py|sh|[cm]?js) /;
const NOTE_END = /\.\s+[A-Z]|。|`(?:--?\w|<|\{\{|\$)|\b[A-Z]+_[A-Z]+\b/;
const MAX_NOTES = 2;
const MAX_PARAGRAPH = 1500;

const examplesAfter = (leadIn: string) =>
  new RegExp(`(?:${leadIn})[\\s,:：]*((?:\`[^\`]+\`(?:,? or |,? and |, |、)?)+)`, "i");
const STATED_EXAMPLES = examplesAfter(String.raw`e\.g\.|such as|examples?|for instance|like|例如|如`);
const IMPLIED_EXAMPLES = examplesAfter(String.raw`\(|^\s*\|`);

/** The subcommands of a script share most of their options, and a search reads all the prose. */
const searched = new WeakMap<string[], Map<string, string[]>>();

/** Adds what the prose and the option tables say of a parameter: its description, examples and default. */
export function addProseNotes(parameter: Parameter, prose: string[]): void {
  const labels = labelsOf(parameter);
  if (labels.length === 0 || parameter.takesValue === false) return;
  const known = searched.get(prose) ?? new Map<string, string[]>();
  const isFlag = parameter.place.at === "flag";
  const key = `${isFlag} ${labels}`;
  const notes = known.get(key) ?? notesOn(labels, isFlag, prose);
  searched.set(prose, known.set(key, notes));
  for (const note of notes) {
    const stated = /(?:defaults?(?: is| to)?|默认值?[为是]?)[\s:：]*(?:`([^`]+)`|(\d+(?:\.\d+)?)\b)/i.exec(note);
    if (!parameter.declared) parameter.default ??= stated?.[1] ?? stated?.[2];
    const listed = STATED_EXAMPLES.exec(note) ?? IMPLIED_EXAMPLES.exec(note);
    for (const [, example = ""] of listed?.[1]?.matchAll(/`([^`]+)`/g) ?? []) {
      if (!/^[-<.]/.test(example) && !WHOLE_CALL.test(example) && !parameter.examples.includes(example))
        parameter.examples.push(example);
    }
    if (!parameter.declared || !parameter.help)
      parameter.help = `${parameter.help} ${note.replace(/`[^`]*`|\|/g, " ").trim()}`.trim();
  }
}

function notesOn(labels: string[], isFlag: boolean, prose: string[]): string[] {
  const relevant = prose.filter(
    (paragraph) => paragraph.length <= MAX_PARAGRAPH && labels.some((label) => paragraph.includes(label)),
  );
  if (relevant.length === 0) return [];
  const escaped = labels.map((label) => label.replace(/\W/g, "\\$&")).join("|");
  const opening = isFlag ? "`|^\\s*|\\s" : "`[<${]*|^\\s*\\*\\*|<|(?=[A-Z]+_)";
  const mention = new RegExp(`(?:${opening})(?:${escaped})(?![\\w.-])(?:[^\`\\n]{0,30}\`)?(.*)`, "s");
  // The note ends with its sentence, or where the next parameter is named.
  return relevant.flatMap((paragraph) => mention.exec(paragraph)?.[1]?.split(NOTE_END, 1)[0] || []).slice(0, MAX_NOTES);
}

function labelsOf({ place, spellings, names }: Parameter): string[] {
  if (place.at === "flag") return spellings;
  return place.at === "env" ? [place.variable] : names.slice(0, 1);
}
