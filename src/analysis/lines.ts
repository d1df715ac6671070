import { range } from "es-toolkit/math/range";
import type { Span } from "./tree/node.js";

/** Tells the line, from 1, of a place in a text. */
export class Lines {
  readonly #ofOffset: Uint32Array;

  constructor(text: string) {
    this.#ofOffset = new Uint32Array(text.length + 1);
    for (let at = 0, line = 1; at <= text.length; at++) {
      this.#ofOffset[at] = line;
      if (text[at] === "\n") line++;
    }
  }

  at(offset: number): number {
    return this.#ofOffset[offset] ?? 1;
  }

  of({ from, to }: Span): number[] {
    const first = this.at(from);
    return range(Math.max(this.at(to - 1) - first, 0) + 1).map((line) => first + line);
  }
}
