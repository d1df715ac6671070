import { diffArrays } from "diff";
import { groupBy } from "../base/group-by.js";
import { otherSide, type Pair } from "../compare/pair.js";
import { diffSteps } from "../compare/steps/diff.js";
import type { Sample } from "../drivers/script/session.js";
import { textOf } from "../inputs/datum.js";
import { ownWire, type Port } from "./wire-slots.js";
import { type CallableEntry, drawInputs, sampleAlone, sampleBoth, type Wire } from "./wiring.js";

const TOKEN = /[\w.-]+|\S/g;
const MOST_STEPS = 20;
const MOST_PARTS = 3;
const LONGEST_VALUE = 200;
const MOST_TOKENS = 600;

/**
 * A runbook may spell out the names that a script takes as arguments. This gives each of one side's own slots a made-up
 * name, reads off what stands in its place in the other's steps, and gives the wires with those slots set to that.
 */
export async function withBuiltInNames(
  callables: Pair<CallableEntry>,
  wires: Wire[],
  ports: Port[],
  side: 0 | 1,
): Promise<Wire[] | undefined> {
  const own = ports.filter(
    ({ slot }) => !slot.choices && !wires.some(({ slots }) => slots[side] === slot && slots.every(Boolean)),
  );
  if (own.length < 2 || !(await sampleAlone(callables[side])).work.length) return undefined;
  const { probes } = callables[0].session.context;
  const others = wires.filter(({ slots }) => !own.some(({ slot }) => slots[side] === slot));
  const traced = own.map((port) =>
    ownWire(port.slot.role === "path" ? port : { ...port, sources: ["identifier"] }, side),
  );
  const inputs = drawInputs(probes, { wires: [...others, ...traced] }, 0);
  const samples = await sampleBoth(callables, inputs);
  const [mine, theirs] = [samples[side], samples[otherSide(side)]];
  const names = own.map(({ slot }) => {
    const datum = inputs[side].values[slot.name];
    return (datum && textOf(probes, datum)) ?? "";
  });
  const readings = [
    fieldsBetween(mine, theirs).flatMap((texts) => partsNamed(texts, names)),
    swapsBetween(tokensOf(mine), tokensOf(theirs)),
  ];
  const values = names.map((name) => {
    const votes = readings.map((pairs) => pairs.filter(([from]) => from === name)).find(({ length }) => length) ?? [];
    return [...groupBy(votes, ([, value]) => value)].sort(([, a], [, b]) => b.length - a.length)[0]?.[0];
  });
  return values.some(Boolean) ? [...others, ...own.map((port, n) => ownWire(port, side, values[n]))] : undefined;
}

/** What each step and the other's nearest to it have in one place: under one flag or field, or as the same operand. */
function fieldsBetween(mine: Sample, theirs: Sample): Pair<string>[] {
  return mine.work.slice(0, MOST_STEPS).flatMap((step) => {
    const [[own, others] = [[], []]] = theirs.work
      .filter(({ program }) => program === step.program)
      .slice(0, MOST_STEPS)
      .map((other) => diffSteps(step, other).words)
      .sort((a, b) => a.flat().length - b.flat().length);
    const offered = groupBy(others, ({ flag }) => flag);
    return own.flatMap(({ flag, text }): Pair<string>[] => {
      const other = offered.get(flag)?.shift();
      return other ? [[text, other.text]] : [];
    });
  });
}

/** "name:tag" beside "web:1.4" gives both. */
function partsNamed([mine, theirs]: Pair<string>, names: string[]): Pair<string>[] {
  const pieces = mine.split(/(\w+)/);
  const pattern = pieces
    .map((piece) => (piece && names.includes(piece) ? "(.+)" : piece.replace(/\W/g, "\\$&")))
    .join("");
  const held = pieces.filter((piece) => piece && names.includes(piece));
  const isShort = held.length <= MOST_PARTS && theirs.length <= LONGEST_VALUE;
  const [, ...values] = (isShort && new RegExp(`^${pattern}$`).exec(theirs)) || [];
  return values.map((value, n) => [held[n] ?? "", value]);
}

function tokensOf({ work }: Sample): string[] {
  return work.flatMap(({ shown }) => shown.match(TOKEN) ?? []).slice(0, MOST_TOKENS);
}

/** Where one run of tokens gives way to another, each stands for the one in its place, or else only the ends do. */
function swapsBetween(mine: string[], theirs: string[]): Pair<string>[] {
  const changes = diffArrays(mine, theirs);
  return changes
    .flatMap(({ removed, value }, n) => {
      const next = changes[n + 1];
      if (!removed || !next?.added) return [];
      const places = value.length === next.value.length ? [...value.keys()] : [0, -1];
      return places.map((place) => [value.at(place), next.value.at(place)] as Pair<string>);
    })
    .filter(([, value]) => /^\w/.test(value));
}
