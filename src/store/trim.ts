import { readdirSync, rmSync, statSync, writeFileSync } from "node:fs";

interface RecordFile {
  file: string;
  bytes: number;
  usedAt: number;
}

const BUCKETS = Array.from({ length: 256 }, (_, index) => index.toString(16).padStart(2, "0"));
const SAMPLED_BUCKETS = 4;
const BLOCK_BYTES = 4096;
const DAY_MS = 86_400_000;
/** Trimming well below the bound leaves room for many runs before the next full scan. */
const SHARE_KEPT = 0.75;

/**
 * Keys are hashes, so a few buckets tell the size of the whole store. A few very large records can
 * escape that sample, hence the full scan once a day.
 */
export function trimRecords(root: string, maxBytes: number): void {
  const marker = `${root}/last-scan`;
  const scannedAt = statSync(marker, { throwIfNoEntry: false })?.mtimeMs ?? 0;
  const sample = listRecords(root, BUCKETS.slice(0, SAMPLED_BUCKETS));
  const estimate = (sizeOf(sample) * BUCKETS.length) / SAMPLED_BUCKETS;
  if (estimate <= maxBytes && Date.now() - scannedAt < DAY_MS) return;

  const records = listRecords(root, BUCKETS).sort((a, b) => a.usedAt - b.usedAt);
  let size = sizeOf(records);
  const target = size > maxBytes ? maxBytes * SHARE_KEPT : maxBytes;
  for (const { file, bytes, usedAt } of records) {
    const isAbandoned = file.endsWith(".partial") && Date.now() - usedAt > DAY_MS;
    if (size <= target && !isAbandoned) continue;
    rmSync(file, { force: true });
    size -= bytes;
  }
  // Removed first, since in a shared store it may be another user's.
  rmSync(marker, { force: true });
  writeFileSync(marker, "");
}

function listRecords(root: string, buckets: string[]): RecordFile[] {
  const present = new Set(readdirSync(root));
  return buckets
    .filter((bucket) => present.has(bucket))
    .flatMap((bucket) => readdirSync(`${root}/${bucket}`).map((name) => `${root}/${bucket}/${name}`))
    .flatMap((file) => {
      const stats = statSync(file, { throwIfNoEntry: false });
      if (!stats?.isFile()) return [];
      return { file, bytes: Math.ceil(stats.size / BLOCK_BYTES) * BLOCK_BYTES, usedAt: stats.mtimeMs };
    });
}

function sizeOf(records: RecordFile[]): number {
  return records.reduce((sum, record) => sum + record.bytes, 0);
}
