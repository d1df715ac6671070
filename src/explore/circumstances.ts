import { range } from "es-toolkit/math/range";
import { unique } from "../base/unique.js";
import { clip } from "../base/wording.js";
import { mapPair, type Pair } from "../compare/pair.js";
import { alignSteps } from "../compare/steps/score.js";
import type { Sample } from "../drivers/script/session.js";
import { isPlumbingName } from "../observe/feeds.js";
import { pathOf, resultFiles } from "../trace/content.js";
import { binaryFormatOf, MADE_BY_STAND_IN } from "../trace/observation.js";
import { type Circumstance, lineOf } from "../world/circumstance.js";
import { alternativeAnswers } from "../world/replies/alternatives.js";
import { mergeShapes } from "../world/replies/shape.js";
import type { Proposal, RunTrial } from "./trials.js";
import type { CallableEntry } from "./wiring.js";

/** Reads on from a difference: "when dbctl backup fails". */
type Variation = [condition: string, circumstances: Pair<Circumstance>];

const MOST_OF_A_KIND = 24;
const LONGEST_PATTERN = 300;
const WEEKDAYS = ["Sunday", "Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday"];
/** What a trace has in place of the real text. */
const MASKED = /◌|\$PWD|~|\[(?:redacted[^\]]*|\$\w+)\]|(?<=\/tmp\/)\S+/g;

/** The first number of a series, in a file's name. */
const SERIAL = /(?<=(?<![\d.])0*)1(?!\d|.*\/)/;
const LATER_SERIAL = "7";

const forBoth = (condition: string, circumstance: Circumstance): Variation => [condition, [circumstance, circumstance]];

/** One input on which two entries agree, in every other world that their steps or their code give reason to try. */
export function otherWorlds(callables: Pair<CallableEntry>, { inputs, traces }: RunTrial): Proposal[] {
  const acts = traces.every(({ work }) => work.length);
  const kinds = [
    ...(acts ? [failures(traces), otherReplies(callables, traces)] : []),
    ...testedFor(callables),
    secondTime(traces),
  ];
  const canRehearse = callables.every(({ recipe }) => recipe.entry.slots.some(({ goesAhead }) => goesAhead));
  const rehearsal: Proposal = {
    inputs: mapPair(inputs, (input) => ({ ...input, rehearses: true })),
    origin: "world",
    condition: "in a dry run",
  };
  const worlds = kinds
    .flatMap((variations) => variations.slice(0, MOST_OF_A_KIND))
    .map(
      ([condition, circumstances]): Proposal => ({
        inputs: mapPair(inputs, (input, side) => ({ ...input, circumstance: circumstances[side] })),
        origin: "world",
        condition,
      }),
    );
  return canRehearse ? [...worlds, rehearsal] : worlds;
}

/** Each step in turn. One that shares its call with others, as over ssh, can fail only with them all. */
function failures(traces: Pair<Sample>): Variation[] {
  const { pairs } = alignSteps(mapPair(traces, ({ work }) => work));
  return unique(
    pairs.flatMap(({ items }): Variation[] => {
      const sizes = mapPair(
        items,
        (step, side) => traces[side].steps.filter(({ effect }) => effect === step.effect).length,
      );
      const [a, b] = mapPair(items, ({ effect = -1 }, side) => traces[side].observation.effects[effect]);
      if (!a || !b || sizes[0] !== sizes[1]) return [];
      const patterns = mapPair([a, b], (effect) => {
        const line = lineOf(effect).replace(MASKED, "*");
        return line.length > LONGEST_PATTERN ? `${line.slice(0, LONGEST_PATTERN)}*` : line;
      });
      return [
        [`when ${clip(patterns[0].replace(/\s+/g, " "), 80)} fails`, mapPair(patterns, (failing) => ({ failing }))],
      ];
    }),
  );
}

function otherReplies([a, b]: Pair<CallableEntry>, [{ observation }]: Pair<Sample>): Variation[] {
  const isEncrypted = observation.effects.some(
    (effect) => effect.type === "request" && effect.url.startsWith("https:"),
  );
  return [
    forBoth("when each look-up gives another id", { replies: { distinctIds: true } }),
    forBoth("when a list has a second page", { replies: { secondPage: true } }),
    ...(isEncrypted ? [forBoth("when the server's certificate is not trusted", { untrusted: true })] : []),
    ...alternativeAnswers(mergeShapes(a.session.subject.shape, b.session.subject.shape)).map((answer) =>
      forBoth(`when a reply's ${answer.field} is ${JSON.stringify(answer.value)}`, { replies: { answer } }),
    ),
  ];
}

/** The variables, files and times that either's code decides by. */
function testedFor(callables: Pair<CallableEntry>): Variation[][] {
  const conditions = callables.map(({ session }) => session.subject.conditions());
  const isGiven = (name: string) =>
    callables.some(
      ({ session, recipe }) =>
        name in session.supplies.env ||
        recipe.entry.slots.some(({ place }) => place.at === "env" && place.variable === name),
    );
  const variables = conditions
    .flatMap(({ variables }) => variables)
    .filter(({ name }) => !isGiven(name) && !isPlumbingName(name.toLowerCase().replaceAll("_", "-")))
    .flatMap(({ name, values }) => values.map((value) => forBoth(`with ${name}=${value}`, { env: { [name]: value } })));
  const paths = conditions
    .flatMap(({ paths }) => paths)
    .map((path) => forBoth(`when ${path} exists`, { files: { [path]: "" } }));
  const weekdays = conditions.some(({ readsCalendar }) => readsCalendar) ? range(WEEKDAYS.length) : [];
  const times = [
    ...weekdays.map((weekday) => forBoth(`on a ${WEEKDAYS[weekday]}`, { weekday })),
    ...conditions.flatMap(({ hours }) => hours).map((hour) => forBoth(`at ${hour} o'clock`, { hour })),
  ];
  return [variables, paths, times].map(unique);
}

/** What writes a file may add to one that is there, replace it, or leave it alone. What numbers it may count or look for the highest. */
function secondTime(traces: Pair<Sample>): Variation[] {
  const written = mapPair(traces, ({ observation, layout }) =>
    [...resultFiles(observation), ...Object.entries(observation.files).filter(([path]) => path.endsWith(".log"))]
      .filter(([path]) => !layout.placements.some(({ name }) => name === "." || path.startsWith(`work/${name}`)))
      .filter(
        ([path, text]) =>
          /^(work|home|root)\/[^◌]*[^/]$/.test(path) && !binaryFormatOf(text) && text !== MADE_BY_STAND_IN,
      )
      // The line end makes a replaced file a changed one.
      .map(([path, text]): [string, string] => [pathOf(path), `${text}\n`]),
  );
  if (!written.every(({ length }) => length)) return [];
  const holding = (all: typeof written): Variation => [
    `when ${all[0][0]?.[0]} is there already`,
    mapPair(all, (files) => ({ files: Object.fromEntries(files) })),
  ];
  const later = mapPair(written, (files) =>
    files.flatMap(([path, text]): [string, string][] =>
      SERIAL.test(path) ? [[path.replace(SERIAL, LATER_SERIAL), text]] : [],
    ),
  );
  return [written, ...(later.every(({ length }) => length) ? [later] : [])].map(holding);
}
