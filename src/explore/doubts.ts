import { readFileSync } from "node:fs";
import path from "node:path";
import type { SourceFile } from "../analysis/source-file.js";
import { parseFile } from "../analysis/tree/parsed-file.js";
import { unreachedIn } from "../analysis/unreached.js";
import { unique } from "../base/unique.js";
import { clip, count } from "../base/wording.js";
import { otherSide, type Pair, perSide, SIDES } from "../compare/pair.js";
import type { Difference } from "../compare/relation.js";
import { withinBudget } from "../drivers/script/budget.js";
import { NOTHING_GIVEN } from "../drivers/script/given.js";
import { isMaterial } from "../entries/scripts/choose.js";
import { standInsOf } from "../observe/stand-ins.js";
import { redactSecrets } from "../secrets/redact.js";
import type { Link } from "./link.js";
import type { SkillInSandbox } from "./link-skills.js";
import type { CallableEntry } from "./wiring.js";

const MOST_PLACES_SHOWN = 2;

/** What no trial looked at, and might hold a difference. */
export async function unseenParts(skills: Pair<SkillInSandbox>, links: Link[]): Promise<Difference[]> {
  await withinBudget(reachFurther(skills, links));
  const unreached = unreachedCode(skills, links);
  const cuts = SIDES.flatMap((side) =>
    skills[side].session.subject.plan.cuts.map((cut) => ({ side, text: `was not read in full: ${cut}` })),
  );
  const dummies = SIDES.flatMap((side) =>
    unique(links.flatMap(({ callables }) => standInsOf(callables[side].recipe.entry))).map(({ name }) => ({
      side,
      text: `ran with a dummy for the package ${name}`,
    })),
  );
  return [...dummies, ...otherData(skills), ...unreached, ...cuts];
}

/** Gives the code that no traced call has reached its other chances. */
async function reachFurther(skills: Pair<SkillInSandbox>, links: Link[]): Promise<void> {
  const isReached = (side: 0 | 1) => !unreachedCode(skills, links).some((part) => part.side === side);
  // Code that both leave alike is no doubt until one reaches it, so the first side gets a second turn.
  for (const side of [...SIDES, SIDES[0]]) {
    if (isReached(side)) continue;
    const { session } = skills[side];
    session.traceLines(true);
    await askForUsage(links.flatMap(({ callables, wiring }) => (wiring ? callables[side] : [])));
    if (!isReached(side)) await session.traceEarlierCalls(() => isReached(side));
  }
}

/** Whatever a request for help or an unknown option reaches is about the call, and not the job. */
async function askForUsage(callables: CallableEntry[]): Promise<void> {
  for (const { session, recipe } of callables) {
    for (const word of recipe.entry.script ? ["-h", "--help", "-Z"] : [])
      await session.sampleLayout({ calls: [{ argv: [...recipe.entry.program, word] }], placements: [] }, NOTHING_GIVEN);
  }
}

function otherData(skills: Pair<SkillInSandbox>): Difference[] {
  const files = perSide((side) => Object.entries(skills[side].session.subject.plan.data));
  return SIDES.flatMap((side) =>
    files[side].flatMap(([file, hash]) => {
      const namesakes = files[otherSide(side)].filter(([other]) => path.basename(other) === path.basename(file));
      const isShared = (namesakes.length ? namesakes : files[otherSide(side)]).some(([, other]) => other === hash);
      return isShared
        ? []
        : [{ side, text: `has ${namesakes.length ? "its own version of" : "the data file"} ${file}` }];
    }),
  );
}

/** Code that both have alike needs no trial, and nor does code that only turns bad input away. */
function unreachedCode(skills: Pair<SkillInSandbox>, links: Link[]): Difference[] {
  const sources = perSide((side) => [
    ...skills[side].session.subject.code,
    ...links.flatMap(({ callables }): SourceFile[] => {
      const { id, runbook } = callables[side].recipe.entry;
      return runbook === undefined ? [] : [{ path: id, language: "shell", text: runbook }];
    }),
  ]);
  const bare = perSide((side) => sources[side].map((source) => parseFile(source).bare));
  const regions = perSide((side) => {
    const { coverage, subject } = skills[side].session;
    return sources[side]
      .filter(
        (source, n) =>
          !bare[otherSide(side)].includes(bare[side][n] ?? "") &&
          (coverage.of(source.path).length > 0 || !isMaterial(source.path)),
      )
      .flatMap((source) => {
        // V8 counts its offsets in the file as it is, line ends included.
        const text =
          source.language === "javascript" && source.text
            ? readFileSync(path.join(subject.spec.folder, source.path), "utf8")
            : source.text;
        const others = sources[side].filter((other) => other !== source);
        return unreachedIn({ ...source, text }, coverage.of(source.path), others);
      });
  });
  return SIDES.flatMap((side) => {
    const shapes = new Set(regions[otherSide(side)].map(({ shape }) => shape));
    const own = regions[side].filter(({ isInputCheck, shape }) => !isInputCheck && !shapes.has(shape));
    const mask = (text: string) => redactSecrets(text, skills[side].session.subject.secrets);
    const rest = own.length - MOST_PLACES_SHOWN;
    return own.slice(0, MOST_PLACES_SHOWN).map(({ path: file, line, text }, n) => ({
      side,
      text: `has code that no trial reached, at ${file}:${line}: ${clip(mask(text), 100)}${n && rest > 0 ? ` (and ${count(rest, "more place")})` : ""}`,
    }));
  });
}
