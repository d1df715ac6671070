import { readFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import path from "node:path";
import { LRUCache } from "lru-cache";
import pLimit from "p-limit";
import { SkilltwinError } from "../../base/errors.js";
import { hashData } from "../../base/hash.js";
import { packagePath } from "../../base/package-path.js";
import type { BehaviorSettings } from "../../config/behavior-settings.js";
import { RunMemory } from "../../drivers/script/run-memory.js";
import type { RunContext } from "../../drivers/script/session.js";
import type { Subject } from "../../drivers/script/subject.js";
import { loadProbes } from "../../probes/load.js";
import { connectSandbox } from "../../sandbox/host.js";
import { NoSandboxError } from "../../sandbox/refusal.js";
import { digestFolder } from "../../store/folder-digest.js";
import { openStore, type Store } from "../../store/store.js";
import type { LabOptions } from "../lab-contract.js";

/** In characters. What is read from code takes many times its size. */
const MOST_KEPT_CODE = 1_000_000;
/** What a skill counts for beside its code. */
const LEAST_CODE = 5000;

/** What every part of the lab works with. */
export interface Laboratory {
  context: RunContext;
  store: Store;
  /** The skills that were read last. */
  subjects: LRUCache<string, Subject>;
  settings: BehaviorSettings;
  /** Covers everything but the skills themselves that a stored result depends on. */
  version: string;
  /** Works through items, `jobs` at a time, and stops at the first error. */
  each<Item, Result>(stage: string, items: Item[], work: (item: Item) => Promise<Result>): Promise<Result[]>;
}

export async function equip({ settings = {}, cacheDir, cwd = ".", jobs, onProgress }: LabOptions): Promise<Laboratory> {
  const host = await connectSandbox(settings);
  const probes = loadProbes(settings.probes);
  // All of the code and the list of its libraries: a parser can change a verdict as surely as the judge.
  const code = [
    digestFolder(path.join(import.meta.dirname, "..", "..")),
    readFileSync(packagePath("package.json"), "utf8"),
  ];
  return {
    context: { host, probes, memory: new RunMemory(), runs: 0 },
    store: openStore(cacheDir && path.resolve(cwd, cacheDir)),
    subjects: new LRUCache({
      maxSize: MOST_KEPT_CODE,
      sizeCalculation: ({ code }) => code.reduce((sum, { text }) => sum + text.length, LEAST_CODE),
    }),
    settings,
    version: hashData([code, host.version, probes.version, settings.replies ?? []]),
    async each(stage, items, work) {
      // One more than the cores: a sandbox often waits on this process for a reply.
      const limit = pLimit(jobs ?? availableParallelism() + 1);
      let done = 0;
      try {
        return await limit.map(items, async (item) => {
          const result = await work(item);
          onProgress?.({ stage, done: ++done, total: items.length });
          return result;
        });
      } finally {
        limit.clearQueue();
      }
    },
  };
}

/** What to say of an error that costs one skill or pair. Any other is thrown on, as is a machine that has run nothing. */
export function setbackOf({ context }: Laboratory, error: unknown): string {
  if (!(error instanceof SkilltwinError) || (error instanceof NoSandboxError && !context.runs)) throw error;
  return error.message;
}
