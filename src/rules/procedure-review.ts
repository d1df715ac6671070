import type { OnProgress } from "../base/progress.js";
import type { Skill } from "../catalog/skill.js";
import { mapPair, type Pair } from "../compare/pair.js";
import type { Unfinished } from "../compare/relation.js";
import type { Procedure, Quote } from "../drivers/procedure/procedure.js";
import type { Behavior } from "../observe/behavior.js";
import type { JudgeOptions, ProcedureComparison } from "../procedures/compare/judge.js";
import type { Call } from "../procedures/followed.js";
import { redactSecrets } from "../secrets/redact.js";
import { shippedSecrets } from "../secrets/shipped.js";
import type { Embedder } from "../text/embedder.js";
import { roundScore, type TextIndex } from "../text/text-index.js";
import { isWhollyObserved, relationFinder } from "./advice.js";
import type { Finding } from "./finding.js";
import {
  asLookalike,
  asOpposite,
  callLine,
  describeQuote,
  divergenceLines,
  PROCEDURE_RULES,
  procedureFinding,
} from "./procedure.js";
import {
  type Judged,
  keyOf,
  LOWERED,
  pairsIn,
  pairsToCompare,
  withoutCopies,
  withoutRepeats,
  worthReading,
} from "./procedure-pairs.js";
import { labelsOf, textFinding } from "./text-finding.js";

interface Options {
  embedder?: Embedder;
  focus?: ReadonlySet<string>;
  onProgress?: OnProgress;
}

/** What running the skills has shown. */
interface Runs {
  behavioral: Finding[];
  behaviors: ReadonlyMap<string, Behavior>;
  unfinished: Unfinished[];
}

const LONGEST_OUTLINE = 40;
const MOST_DIVERGENCES = 10;

const load = () => import("../procedures/index.js");

/** An audit judges one catalog twice, with a change and without it. */
const procedures = new WeakMap<Skill, Procedure>();

async function procedureOf(skill: Skill): Promise<Procedure> {
  if (!procedures.has(skill)) procedures.set(skill, (await load()).readProcedure(skill));
  return procedures.get(skill) as Procedure;
}

/** Reads the procedures of a catalog, and compares the likely pairs. Runs nothing. */
export class ProcedureReview {
  readonly #skills: Map<string, Skill>;
  readonly #options: Options;
  readonly #comparisons = new Map<string, ProcedureComparison>();
  readonly #secrets = new Map<Skill, string[]>();
  /** The findings as they were before they were lowered. */
  readonly #originals = new WeakMap<Finding, Finding>();
  #opened = new Set<string>();

  constructor(index: TextIndex, options: Options) {
    this.#skills = new Map(index.skills.filter(({ folder }) => folder).map((skill) => [skill.id, skill]));
    this.#options = options;
  }

  hasLookedAt(ids: string[]): boolean {
    return ids.every((id) => this.#opened.has(id));
  }

  /** Adds the findings on procedures, and lowers those on the wording of lookalikes. Given `runs`, it takes back what it said without them. */
  async addTo(given: Finding[], runs?: Runs): Promise<{ findings: Finding[]; read: string[] }> {
    const others = given
      .filter(({ rule }) => !PROCEDURE_RULES.includes(rule))
      .map((finding) => this.#originals.get(finding) ?? finding);
    const isWhole = runs || this.#options.focus;
    const read = await this.#read(isWhole ? [...this.#skills.values()] : worthReading(this.#skills, others));
    const shownByRuns = runsReader(runs);
    const related: Judged[] = [];
    for (const pair of await this.#pairs(read, [...others, ...(runs?.behavioral ?? [])])) {
      const comparison = await this.#compare(pair, shownByRuns(pair));
      if (comparison.verdict === "drift" || comparison.verdict === "duplicate") related.push({ pair, comparison });
    }
    const found = await Promise.all(
      (this.#options.focus ? related : withoutRepeats(related)).map(async ({ pair, comparison }) =>
        procedureFinding(pair, comparison, await Promise.all(pair.map(contentOf))),
      ),
    );
    const wasRead = new Set(read);
    const areApart = async (pair: Pair<Skill>) =>
      pair.every((skill) => wasRead.has(skill)) &&
      (await this.#compare(pair, shownByRuns(pair))).verdict === "distinct";
    const settled: Finding[] = [];
    for (const finding of others) {
      const apart = LOWERED.includes(finding.rule)
        ? await Promise.all(pairsIn(finding, this.#skills).map(areApart))
        : [];
      const standing = apart.length > 0 && apart.every(Boolean) ? asLookalike(finding) : finding;
      this.#originals.set(standing, finding);
      settled.push(standing);
    }
    return { findings: [...settled, ...found], read: read.map(({ id }) => id) };
  }

  /** Guides for opposite jobs share most of their commands, which runs take for drift. */
  async lowerOpposites(behavioral: Finding[]): Promise<Finding[]> {
    const lowered = behavioral.map(async (finding) => {
      const [pair, ...more] = finding.rule === "BEHAVIOR_DRIFT" ? pairsIn(finding, this.#skills) : [];
      const areGuides = pair && more.length === 0 && pair.every(({ scripts }) => !scripts?.length);
      return areGuides && (await this.#compare(pair, { ranBoth: true })).isOpposite ? asOpposite(finding) : finding;
    });
    return Promise.all(lowered);
  }

  /** Adds to what runs showed of an edit, which is one BEHAVIOR_CHANGED or none, what reading shows. */
  async addChange([ran]: Finding[], old: Skill, skill: Skill): Promise<Finding[]> {
    const { verdict, divergences } = await this.#judge([old, skill], { isOneJob: true, ranBoth: Boolean(ran) });
    if (verdict !== "drift") return ran ? [ran] : [];
    const difference = divergenceLines(divergences, ["the old version", "the new version"]);
    if (ran)
      return [
        { ...ran, evidence: { ...ran.evidence, difference: [...(ran.evidence.difference ?? []), ...difference] } },
      ];
    return [
      textFinding("BEHAVIOR_CHANGED", [skill], {
        message: `The procedure of ${skill.name} differs from the version that it replaces. It was read, not run.`,
        suggestion: "Check that the change is meant, and that the description still says what the skill does.",
        evidence: { difference },
      }),
    ];
  }

  /** For `compare`. */
  async sideBySide(...pair: Pair<Skill>): Promise<{ score: number; outlines: string[][] }> {
    const { outlineOf } = await load();
    const outlines = pair.map(async (skill) =>
      outlineOf(await procedureOf(skill))
        .slice(0, LONGEST_OUTLINE)
        .map((quote) => describeQuote(this.#masked(quote, skill))),
    );
    return { score: roundScore((await this.#compare(pair, {})).score), outlines: await Promise.all(outlines) };
  }

  /** For `investigate`: where a sibling's procedure parts from the one that ran, first in what the agent's calls bear on. */
  async explainIncident(ran: Skill, sibling: Skill, calls: Call[]): Promise<string[]> {
    const { inLightOfCalls, isDrift, procedureOfCalls } = await load();
    const { divergences } = await this.#judge([ran, sibling], { isOneJob: true });
    const ordered = inLightOfCalls(
      divergences,
      [await procedureOf(ran), await procedureOf(sibling)],
      procedureOfCalls(calls),
    );
    const lines = divergenceLines(ordered.filter(isDrift), labelsOf([ran, sibling]));
    const call = calls[(ordered[0]?.call ?? 0) - 1];
    return call ? [...lines, callLine(call)] : lines;
  }

  /** Gives those in which there was something to read. */
  async #read(skills: Skill[]): Promise<Skill[]> {
    this.#opened = new Set(skills.map(({ id }) => id));
    const read: Skill[] = [];
    for (const [done, skill] of skills.entries()) {
      this.#options.onProgress?.({ stage: "Reading procedures", done, total: skills.length });
      if ((await load()).hasSubstance(await procedureOf(skill))) read.push(skill);
    }
    return read;
  }

  async #pairs(read: Skill[], findings: Finding[]): Promise<Pair<Skill>[]> {
    if (read.length === 0) return [];
    const { focus } = this.#options;
    const originals = withoutCopies(read, findings, focus);
    const near = (await load()).candidatePairs(
      await Promise.all(originals.map(procedureOf)),
      // Of a catalog that is read in part, only the pairs that it was read for are compared.
      (position) => focus?.has(originals[position]?.id ?? "") ?? this.#opened.size === this.#skills.size,
    );
    return pairsToCompare(originals, near, findings, focus);
  }

  async #compare(pair: Pair<Skill>, known: JudgeOptions): Promise<ProcedureComparison> {
    const key = JSON.stringify([pair[0].id, pair[1].id, Boolean(known.isOneJob), Boolean(known.ranBoth)]);
    if (!this.#comparisons.has(key)) this.#comparisons.set(key, await this.#judge(pair, known));
    return this.#comparisons.get(key) as ProcedureComparison;
  }

  async #judge(pair: Pair<Skill>, known: JudgeOptions): Promise<ProcedureComparison> {
    const both: Pair<Procedure> = [await procedureOf(pair[0]), await procedureOf(pair[1])];
    const comparison = await (await load()).compareProcedures(both, { ...known, embedder: this.#options.embedder });
    const divergences = comparison.divergences.slice(0, MOST_DIVERGENCES).map((divergence) => ({
      ...divergence,
      quotes: mapPair(divergence.quotes, (quote, side) => quote && this.#masked(quote, pair[side])),
    }));
    return { ...comparison, divergences };
  }

  /** Before it is clipped, since no mask knows half a secret. */
  #masked({ file, line, text }: Quote, skill: Skill): Quote {
    const secrets = this.#secrets.get(skill) ?? shippedSecrets(skill.folder as string);
    this.#secrets.set(skill, secrets);
    return { file, line, text: redactSecrets(text, secrets) };
  }
}

/** What the runs leave for reading to say of a pair. */
function runsReader(runs: Runs | undefined): (pair: Pair<Skill>) => JudgeOptions {
  const { behavioral = [], unfinished = [], behaviors } = runs ?? {};
  const relationOf = relationFinder(behavioral);
  const open = new Set(unfinished.map(({ skills }) => keyOf(skills.map((id) => ({ id })))));
  // A run of a guide leaves out its inline commands and its conditions, so only runs of scripts can show two jobs.
  const isRun = ({ id, scripts }: Skill) => Boolean(scripts?.length) && isWhollyObserved(behaviors?.get(id));
  return (pair) => {
    const ids = pair.map(({ id }) => id);
    const relation = relationOf(ids) ?? behavioral.find(({ skills }) => ids.every((id) => skills.includes(id)));
    return {
      isOneJob: relation?.rule === "BEHAVIOR_TWIN",
      ranBoth: relation !== undefined || (!open.has(keyOf(pair)) && pair.every(isRun)),
    };
  };
}

async function contentOf(skill: Skill): Promise<string[]> {
  const { statements, steps } = await procedureOf(skill);
  return [...statements, ...steps.map(({ quote }) => quote)].map(({ text }) => text);
}
