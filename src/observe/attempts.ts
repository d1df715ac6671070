import { unique } from "../base/unique.js";
import {
  drawsOn,
  type Feed,
  FOLDER_SLOT,
  formOf,
  isProbeKind,
  isScalar,
  type Source,
} from "../drivers/script/recipe.js";
import type { Entry, Slot } from "../entries/entry.js";
import { kindsNamedIn } from "../entries/slots/vocabulary.js";
import { feedsFor, isPlumbing, takesData } from "./feeds.js";

/** The ways to feed an entry, likeliest first. */
export function attemptsFor(entry: Entry): Feed[][] {
  const required = entry.slots.filter((slot) => slot.required && !slot.goesAhead);
  const optional = entry.slots.filter(
    (slot) => !slot.required && !slot.goesAhead && takesData(slot) && !isPlumbing(slot),
  );
  const shown = optional.filter((slot) => slot.name in (entry.examples[0] ?? {}));
  const leading = optional.filter((slot) => ["positional", "stdin"].includes(slot.place.at) || slot.role === "path");
  const extras = [...new Set([...leading, ...optional])].slice(0, 3).map((slot) => [slot]);
  const shapes = (entry.shapes ?? [])
    .slice(0, 4)
    .map((names) => entry.slots.filter((slot) => !slot.required && names.includes(slot.name)));
  const additions = required.some(takesData)
    ? [[], ...shapes, ...extras]
    : [
        ...(shown.length ? [shown] : []),
        ...extras.slice(0, leading.length ? 1 : 0),
        [],
        ...shapes,
        ...extras,
        optional,
      ];
  const folder = entry.workFolder ? [FOLDER_SLOT] : [];
  const slotSets = [
    ...additions.map((added) => [
      ...required,
      ...added,
      ...([...required, ...added].some((slot) => slot.role === "path") ? [] : folder),
    ]),
    [...required, FOLDER_SLOT],
  ];
  const ladders = slotSets.map((slots) => ladderFor(slots, entry));
  // The best guess for every set of slots comes before the long shots for any.
  return unique([
    ...(ladders[0] ?? []).slice(0, 4),
    ...ladders.flatMap((ladder) => ladder.slice(0, 2)),
    ...ladders.flatMap((ladder) => ladder.slice(2)),
  ]);
}

function ladderFor(slots: Slot[], entry: Entry): Feed[][] {
  const options = slots.map((slot) => feedsFor(slot, entry));
  const best = options.flatMap((feeds) => feeds.slice(0, 1));
  const together = (source: Source) =>
    options.map((feeds, n) => feeds.find((feed) => feed.sources[0] === source) ?? (best[n] as Feed));
  const ladder = [best, together("example"), together("selector")];
  for (let rank = 1; options.some((feeds) => rank < feeds.length); rank++) {
    options.forEach((feeds, n) => {
      const feed = feeds[rank];
      if (!feed) return;
      ladder.push(best.with(n, feed));
      // Two slots that nothing describes are most often alike: two dates, two files.
      if (slots.every((slot) => !slot.kinds.length)) ladder.push(together(feed.sources[0] as Source));
    });
  }
  return unique(ladder);
}

/** The attempts that a refusal points to, by naming a kind. */
export function attemptsHinted(entry: Entry, tried: Feed[], said: string): Feed[][] {
  const kinds = kindsNamedIn(said);
  const open = tried.filter((feed) => drawsOn(feed, isProbeKind));
  return kinds.slice(0, 2).flatMap((kind) => {
    const withKind = (feed: Feed): Feed => {
      const isPath = entry.slots.find((slot) => slot.name === feed.slot)?.role === "path";
      if (isPath || formOf(kind) === "file") return { ...feed, as: "path", sources: [kind] };
      return { ...feed, as: isScalar(kind) ? "value" : feed.as, sources: [kind] };
    };
    const each = open.map((feed) => tried.map((other) => (other === feed ? withKind(feed) : other)));
    return [...each.slice(0, 3), tried.map((feed) => (open.includes(feed) ? withKind(feed) : feed))];
  });
}

/** The attempts that differ from one in a single slot. */
export function attemptsNear(entry: Entry, tried: Feed[]): Feed[][] {
  const options = tried.map((feed) =>
    feedsFor(entry.slots.find(({ name }) => name === feed.slot) ?? FOLDER_SLOT, entry),
  );
  return [0, 1, 2].flatMap((rank) => options.flatMap((feeds, n) => (feeds[rank] ? [tried.with(n, feeds[rank])] : [])));
}
