import { once } from "node:events";
import { Worker } from "node:worker_threads";
import { LRUCache } from "lru-cache";
import pLimit from "p-limit";
import { hashBytes } from "../base/hash.js";
import { packagePath } from "../base/package-path.js";
import { type Description, describeByHash, isText, recognise } from "./binary/formats.js";

const MAX_MILLISECONDS = 30_000;
const MAX_GROWTH_BYTES = 512 * 2 ** 20;
const MAX_KEPT_CHARACTERS = 2 ** 20;
const WATCH_MILLISECONDS = 50;

const oneAtATime = pLimit(1);
/** A skill often writes the same chart or archive on every call. */
const described = new LRUCache<string, Description>({
  maxSize: MAX_KEPT_CHARACTERS,
  sizeCalculation: ({ text }, key) => key.length + text.length,
});
let decoder: Worker | undefined;

/** What a binary file holds, without its timestamps, compression or producer. Undefined for text. */
export async function describeBinary(bytes: Uint8Array): Promise<Description | undefined> {
  if (isText(bytes)) return undefined;
  if (!recognise(bytes)) return describeByHash(bytes);
  const key = hashBytes(bytes);
  return oneAtATime(async () => {
    const description = described.get(key) ?? (await decodeApart(bytes));
    described.set(key, description);
    return description;
  });
}

/** A skill wrote these bytes, and no decoder bounds all of its own work, so they run in a thread that can be ended. */
async function decodeApart(bytes: Uint8Array): Promise<Description> {
  decoder ??= new Worker(packagePath("dist", "trace", "binary", "worker.js"), { execArgv: [] });
  const worker = decoder;
  const overrun = new AbortController();
  const [startedAt, memory] = [performance.now(), process.memoryUsage.rss()];
  const watch = setInterval(() => {
    const isGreedy = process.memoryUsage.rss() - memory > MAX_GROWTH_BYTES;
    if (isGreedy || performance.now() - startedAt > MAX_MILLISECONDS) overrun.abort();
  }, WATCH_MILLISECONDS);
  try {
    // A small Buffer is a view of a shared pool, which would be cloned whole.
    worker.postMessage(new Uint8Array(bytes));
    const [description] = await once(worker, "message", { signal: overrun.signal });
    return description;
  } catch (error) {
    decoder = undefined;
    await worker.terminate();
    if (overrun.signal.aborted || (error as NodeJS.ErrnoException).code === "ERR_WORKER_OUT_OF_MEMORY") {
      return describeByHash(bytes);
    }
    throw error;
  } finally {
    clearInterval(watch);
    worker.unref();
  }
}
