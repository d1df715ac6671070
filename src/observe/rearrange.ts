import { range } from "es-toolkit/math/range";
import { groupBy } from "../base/group-by.js";
import { drawsOn, type Feed, isProbeKind, type Recipe } from "../drivers/script/recipe.js";
import type { Session } from "../drivers/script/session.js";
import type { Datum } from "../inputs/datum.js";
import { drawInput } from "./draw.js";
import { type Series, seriesOf } from "./series.js";

const MOST_ALIKE = 5;

/** Another author may take the same values in another order, or as whole numbers. */
export async function rearranged(session: Session, found: Recipe): Promise<Series[]> {
  const feeds = found.feeds.map(
    (feed): Feed => (feed.sources[0] === "number" ? { ...feed, sources: ["count"] } : feed),
  );
  const data = feeds.filter((feed) => drawsOn(feed, isProbeKind));
  if (data.length < 2) return [];
  const recipe = { ...found, feeds };
  const alike = [...groupBy(data, ({ sources }) => sources[0]).values()].find((group) => group.length > 1) ?? [];
  if (alike.length > 2)
    return Promise.all(alike.slice(0, MOST_ALIKE).map((odd) => oddOneOut(session, recipe, alike, odd)));
  const orders = alike.length ? [feeds, feeds.toReversed()] : [feeds];
  return Promise.all(orders.map((order) => seriesOf(session, { ...recipe, feeds: order })));
}

/** Gives all slots but one the same value. With each as the odd one in turn, the results are the same for any order. */
function oddOneOut(session: Session, recipe: Recipe, alike: Feed[], odd: Feed): Promise<Series> {
  return Promise.all(
    range(2).map(async (round) => {
      const input = drawInput(session, recipe, round);
      const [usual, other] = alike.map(({ slot }) => input.values[slot]) as [Datum, Datum];
      for (const feed of alike) input.values[feed.slot] = feed === odd ? other : usual;
      return { input, sample: await session.sample(recipe, input) };
    }),
  );
}
