import type { Skill } from "../catalog/skill.js";
import { cosineOf } from "./dense-vector.js";
import type { Embedder } from "./embedder.js";
import { addPair, type ScoredPair, visitFocusPairs } from "./pairs.js";
import { roundScore, type TextIndex } from "./text-index.js";

/** Parameters such as "input, output" are alike in unrelated skills, so they get the smaller say. */
const SIGNATURE_WEIGHT = 0.2;

interface SemanticSearch {
  index: TextIndex;
  embedder: Embedder;
  threshold: number;
  isSettled: (first: Skill, second: Skill) => boolean;
  focus?: ReadonlySet<string>;
}

/**
 * A pair's score is the cosine of two embeddings that each join a description's vector and a signature's.
 * Keeping the two apart bounds what a signature can add, so only the skills of close pairs have their code read.
 */
export async function findSemanticPairs({
  index,
  embedder,
  threshold,
  isSettled,
  focus,
}: SemanticSearch): Promise<ScoredPair[]> {
  const { skills } = index;
  const vectors = await embedder.embedAll(skills.map((skill) => index.profile(skill).claim));
  const floor = (threshold - 0.001 - SIGNATURE_WEIGHT) / (1 - SIGNATURE_WEIGHT);
  const close: ScoredPair[] = [];
  const judge = (a: number, b: number) => {
    const score = cosineOf(vectors[a] as Float32Array, vectors[b] as Float32Array, floor);
    if (score <= 0) return;
    const [first, second] = [skills[a] as Skill, skills[b] as Skill];
    if (!isSettled(first, second)) addPair(close, { first, second, score });
  };
  if (focus) visitFocusPairs(skills, focus, judge);
  else for (let b = 1; b < skills.length; b++) for (let a = 0; a < b; a++) judge(a, b);

  if (close.length === 0) return [];
  const { signatureOf } = await import("./signature.js");
  const involved = new Set(close.flatMap(({ first, second }) => [first, second]));
  const signed = [...involved].map((skill) => ({ skill, text: signatureOf(skill) })).filter(({ text }) => text);
  const embedded = await embedder.embedAll(signed.map(({ text }) => text));
  const signatures = new Map(signed.map(({ skill }, at) => [skill, embedded[at]]));
  return close.flatMap(({ first, second, score: byDescription }) => {
    const [a, b] = [signatures.get(first), signatures.get(second)];
    const bySignature = a && b ? cosineOf(a, b) : byDescription;
    const score = roundScore((1 - SIGNATURE_WEIGHT) * byDescription + SIGNATURE_WEIGHT * bySignature);
    return score >= threshold ? [{ first, second, score }] : [];
  });
}
