import { uniqBy } from "es-toolkit/array/uniqBy";

/** Each item once, going by its data and not its identity. */
export function unique<T>(items: T[]): T[] {
  return uniqBy(items, (item) => JSON.stringify(item));
}
