import { readdirSync, readFileSync } from "node:fs";
import { execa } from "execa";
import { packagePath } from "../dist/base/package-path.js";
import type { Report } from "../dist/report/report.js";

export interface Measurement {
  seconds: number;
  /** The peak of the process and all its descendants together. */
  megabytes: number;
  stdout: string;
}

const SAMPLE_MILLISECONDS = 500;
/** Samples can miss a short peak, so the process also reports its own on the way out. */
const REPORT_PEAK = `data:text/javascript,import { writeSync } from "node:fs"; import { isMainThread } from "node:worker_threads";
  if (isMainThread) process.on("exit", () => writeSync(3, String(process.resourceUsage().maxRSS)));`;

/** Runs Node from start to exit. Status 1 means findings, so only others are failures. */
export async function measureNode(args: string[], cwd: string): Promise<Measurement> {
  const startedAt = performance.now();
  const subprocess = execa(process.execPath, ["--import", REPORT_PEAK, ...args], {
    cwd,
    stdio: ["ignore", "pipe", "pipe", "pipe"],
    maxBuffer: 2 ** 29,
    reject: false,
  });
  let kilobytes = 0;
  const sampler = setInterval(() => {
    kilobytes = Math.max(kilobytes, treeKilobytes(String(subprocess.pid)));
  }, SAMPLE_MILLISECONDS);
  const { exitCode, stdout, stderr, stdio } = await subprocess;
  const seconds = (performance.now() - startedAt) / 1000;
  clearInterval(sampler);
  if (exitCode !== 0 && (exitCode !== 1 || !stdout)) throw new Error(`node ${args.join(" ")} failed:\n${stderr}`);
  return { seconds, megabytes: Math.max(kilobytes, Number(stdio[3])) / 1024, stdout };
}

export function measure(args: string[], cwd: string): Promise<Measurement> {
  return measureNode([packagePath("dist", "cli", "main.js"), ...args], cwd);
}

export async function measureReport(args: string[], cwd: string): Promise<Measurement & { report: Report }> {
  const measurement = await measure([...args, "--format", "json"], cwd);
  return { ...measurement, report: JSON.parse(measurement.stdout) };
}

/** The middle one of three by time, for commands that are short and leave nothing behind. */
export async function medianOf<T extends Measurement>(run: (round: number) => Promise<T>): Promise<T> {
  const rounds = [await run(0), await run(1), await run(2)];
  return rounds.sort((a, b) => a.seconds - b.seconds)[1] as T;
}

/** Proportional set size, so that pages which forked interpreters share count once. */
function treeKilobytes(pid: string): number {
  try {
    const own = Number(/^Pss:\s+(\d+)/m.exec(readFileSync(`/proc/${pid}/smaps_rollup`, "utf8"))?.[1] ?? 0);
    const threads = readdirSync(`/proc/${pid}/task`);
    const children = threads.flatMap(
      (thread) => readFileSync(`/proc/${pid}/task/${thread}/children`, "utf8").match(/\d+/g) ?? [],
    );
    return children.reduce((sum, child) => sum + treeKilobytes(child), own);
  } catch {
    // The process ended meanwhile, or this is not Linux.
    return 0;
  }
}
