import { deserialize, serialize } from "node:v8";
import { LRUCache } from "lru-cache";
import { hashBytes } from "../../base/hash.js";
import type { Effect, Job, JobResult, Responder, Sandbox } from "../../sandbox/contract.js";

const MOST_BYTES = 32 * 2 ** 20;

/** What a call asked of the outside world, and a hash of the answer. */
type Exchange = [Effect, string];

interface PastRun {
  exchanges: Exchange[];
  result: JobResult;
  tracesLines?: boolean;
}

/**
 * The latest runs of one command, so that a call which screening or another pair has made is not made again.
 * They hold unmasked output, and so never go to the store.
 */
export class RunMemory {
  readonly #runs = new LRUCache<string, Buffer>({
    maxSize: MOST_BYTES,
    maxEntrySize: MOST_BYTES / 32,
    sizeCalculation: ({ length }) => length,
  });
  readonly #underWay = new Map<string, Promise<unknown>>();

  async recallOrRun(skillFolder: string, job: Job, run: Sandbox["run"]): Promise<JobResult> {
    const name = digest([skillFolder, { ...job, responder: undefined, tracesLines: undefined }]);
    // Pairs that run at once often share a skill, and so its first calls.
    const turn = (this.#underWay.get(name) ?? Promise.resolve()).then(() => this.#recallOrRun(name, job, run));
    const settled = turn.catch(() => undefined);
    this.#underWay.set(name, settled);
    await settled;
    if (this.#underWay.get(name) === settled) this.#underWay.delete(name);
    return turn;
  }

  async #recallOrRun(name: string, job: Job, run: Sandbox["run"]): Promise<JobResult> {
    const kept = this.#runs.get(name);
    const past: PastRun | undefined = kept && deserialize(kept);
    const { responder, tracesLines } = job;
    const isAnsweredAlike = ([effect, answer]: Exchange) => digest(answerTo(effect, responder)) === answer;
    if (past && (past.tracesLines || !tracesLines) && past.exchanges.every(isAnsweredAlike)) return past.result;

    const exchanges: Exchange[] = [];
    const noted = <Reply extends object>(effect: Effect, reply: Reply) => {
      exchanges.push([effect, digest(reply)]);
      return reply;
    };
    const result = await run({
      ...job,
      responder: {
        command: (effect) => noted(effect, responder.command(effect)),
        request: (effect) => noted(effect, responder.request(effect)),
      },
    });
    const isLost = result.calls.some(({ ending }) => ending.type === "limit" && ending.limit === "lost");
    if (!isLost) this.#runs.set(name, serialize({ exchanges, result, tracesLines } satisfies PastRun));
    return result;
  }
}

function answerTo(effect: Effect, responder: Responder): object {
  return effect.type === "command" ? responder.command(effect) : responder.request(effect);
}

/** Quick on bytes, unlike JSON. Equal data may serialise differently, which only costs a run. */
function digest(data: object): string {
  return hashBytes(serialize(data));
}
