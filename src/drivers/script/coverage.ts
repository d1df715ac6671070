import type { Reach } from "../../sandbox/contract.js";

/** What the traced calls of one skill have run. */
export class Coverage {
  /** By file, or by the id of a runbook: each different part of it that a call ran. */
  readonly #parts = new Map<string, Map<string, Reach>>();

  add(path: string, reach: Reach): void {
    this.#parts.set(path, (this.#parts.get(path) ?? new Map()).set(JSON.stringify(reach), reach));
  }

  of(path: string): Reach[] {
    return [...(this.#parts.get(path)?.values() ?? [])];
  }

  /** Changes when a call runs a line that none ran before. */
  get extent(): string {
    const extentOf = (reaches: Reach[]) => [
      new Set(reaches.flatMap(({ lines }) => lines)).size,
      reaches[0]?.skipped?.filter(([from]) =>
        reaches.every(({ skipped }) => skipped?.some(([a, b]) => a <= from && from < b)),
      ).length,
    ];
    return [...this.#parts.keys()].map((path) => extentOf(this.of(path))).join();
  }
}
