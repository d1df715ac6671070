import { meanBy } from "es-toolkit/math/meanBy";

/** 0 for no items, since NaN would spread through a score and fail every threshold unseen. */
export function mean<T>(items: readonly T[], measure: (item: T) => number): number {
  return items.length && meanBy(items, measure);
}

export function share<T>(items: readonly T[], test: (item: T) => unknown): number {
  return mean(items, (item) => Number(Boolean(test(item))));
}
