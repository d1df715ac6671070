import { probeOf, textOf } from "../../inputs/datum.js";
import type { Probe, ProbeSet } from "../../probes/probe.js";
import { OUTPUT_NAME } from "../../trace/content.js";
import type { Given } from "../../trace/fields.js";
import { leavesOf, parseJsonStructure } from "../../trace/json.js";
import { wordsOf } from "../../trace/tokens.js";
import { allData, formOf, type Input, isScalar } from "./recipe.js";

const wordsByProbe = new WeakMap<Probe, ReadonlySet<string>>();

export const NOTHING_GIVEN: Given = { words: new Set(), scalars: [], tracers: [], texts: [], structured: false };

export function givenOf(probes: ProbeSet, input: Input): Given {
  const given: Given = { ...NOTHING_GIVEN, scalars: [], tracers: [], texts: [] };
  const wordSets: ReadonlySet<string>[] = [];
  for (const datum of allData(input)) {
    const probe = probeOf(probes, datum);
    const text = textOf(probes, datum);
    if (text?.startsWith(OUTPUT_NAME)) continue;
    wordSets.push(probe ? wordsIn(probe) : new Set(wordsOf(text ?? "")));
    if (text !== undefined && (probe ? isScalar(probe.kind) : !text.includes("\n"))) given.scalars.push(text);
    if (text && probe?.kind === "identifier") given.tracers.push(text.toLowerCase());
    if (probe && formOf(probe.kind) === "structured") given.structured = true;
    given.texts.push(text ?? (probe ? namesIn(probe).join("\n") : ""));
  }
  given.words = wordSets.length === 1 && wordSets[0] ? wordSets[0] : new Set(wordSets.flatMap((set) => [...set]));
  return given;
}

function namesIn({ content, selectors }: Probe): string[] {
  return content.type === "tree" ? Object.keys(content.files).filter((path) => !path.startsWith(".git/")) : selectors;
}

function wordsIn(probe: Probe): ReadonlySet<string> {
  const known = wordsByProbe.get(probe);
  if (known) return known;
  const text = probe.content.type === "text" ? probe.content.text : "";
  const json = parseJsonStructure(text);
  const decoded = json ? leavesOf(json).map((leaf) => String(leaf.value)) : [];
  const names = namesIn(probe).flatMap((name) => [name, ...name.split("/")]);
  const words = new Set(wordsOf([text, ...decoded, ...names].join("\n")));
  wordsByProbe.set(probe, words);
  return words;
}
