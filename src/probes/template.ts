import { applyFilter } from "./filters.js";
import type { Random } from "./random.js";

/** The templates that each symbol may stand for. */
export type Grammar = Record<string, string | string[]>;

/** One pass through a repeat, and the values that `~` has dealt out for all of its passes. */
interface Repeat {
  times: number;
  tallies: Map<string, string[]>;
}

const TAG = /\$\((=?)([\w#.-]+)(~?)((?:\|[\w-]+)*)(?:\*(\d+)\.\.(\d+)(?: ("[^"]*"))?)?\)/g;
const RANGE = /^(\d+)\.\.(\d+)$/;
const MOST_TALLIED = 6;
const TRIES = 20;

/** Expands the templates of one probe. docs/probes.md describes the syntax. */
export class Expander {
  private readonly decks = new Map<string, string[]>();
  private readonly remembered = new Map<string, string>();
  private readonly drawn = new Set<string>();
  private counter = 0;

  constructor(
    private readonly grammar: Grammar,
    private readonly random: Random,
  ) {}

  expand(template: string, outer?: Repeat): string {
    return template.replace(TAG, (_tag, same, symbol, tallied, filters: string, min, max, separator) => {
      const repeat = min ? { times: this.random.int(Number(min), Number(max)), tallies: new Map() } : outer;
      const values = Array.from({ length: min ? (repeat?.times ?? 1) : 1 }, () => {
        const fresh = () => (tallied ? this.tally(symbol, repeat) : this.draw(symbol, repeat));
        const value = same ? this.recall(symbol) : fresh();
        return filters.split("|").slice(1).reduce(applyFilter, value);
      });
      return values.join(separator ? JSON.parse(separator) : "\n");
    });
  }

  /** Draws without putting back, so that values tie only once a list or range has run out. */
  private draw(symbol: string, repeat?: Repeat): string {
    if (symbol.startsWith("#")) return String(++this.counter + Number(symbol.slice(1)));
    const range = RANGE.exec(symbol);
    if (range) return this.drawNumber(range[1] as string, range[2] as string);
    let deck = this.decks.get(symbol);
    if (!deck?.length) {
      const choices = this.grammar[symbol];
      if (choices === undefined) throw new Error(`No such symbol: ${symbol}`);
      deck = this.random.shuffle([choices].flat());
      this.decks.set(symbol, deck);
    }
    return this.expand(deck.pop() as string, repeat);
  }

  private drawNumber(min: string, max: string): string {
    const value = this.drawUnlike(this.drawn, () => String(this.random.int(Number(min), Number(max))));
    return value.padStart(min.length, "0");
  }

  private drawUnlike(seen: Set<string>, draw: () => string): string {
    let value = draw();
    for (let tries = 1; seen.has(value) && tries < TRIES; tries++) value = draw();
    seen.add(value);
    return value;
  }

  private recall(symbol: string): string {
    if (symbol.startsWith("#")) return String(this.counter + Number(symbol.slice(1)));
    const value = this.remembered.get(symbol) ?? this.draw(symbol);
    this.remembered.set(symbol, value);
    return value;
  }

  /** A few values, each of which occurs a different number of times, so that a ranking by count has no ties. */
  private tally(symbol: string, repeat?: Repeat): string {
    if (!repeat) return this.draw(symbol);
    if (!repeat.tallies.has(symbol)) {
      const choices = this.grammar[symbol];
      const most = Array.isArray(choices) ? Math.min(choices.length, MOST_TALLIED) : MOST_TALLIED;
      const seen = new Set<string>();
      const dealt = unequalParts(repeat.times, most).flatMap((count) =>
        Array<string>(count).fill(this.drawUnlike(seen, () => this.draw(symbol))),
      );
      repeat.tallies.set(symbol, this.random.shuffle(dealt));
    }
    return repeat.tallies.get(symbol)?.pop() ?? this.draw(symbol);
  }
}

/** Splits 13 into 1, 3, 4, 5: as many different parts as fit, up to `most`, the smallest staying 1. */
function unequalParts(total: number, most: number): number[] {
  const size = Math.min(most, Math.floor((Math.sqrt(8 * total + 1) - 1) / 2));
  if (size === 1) return [total];
  const spare = total - (size * (size + 1)) / 2;
  return Array.from({ length: size }, (_, index) =>
    index ? index + 1 + Math.floor((spare + index - 1) / (size - 1)) : 1,
  );
}
