import {
  copyFileSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import path from "node:path";
import { execa } from "execa";
import { SkilltwinError } from "../base/errors.js";
import { hashBytes } from "../base/hash.js";
import { packagePath } from "../base/package-path.js";
import { count } from "../base/wording.js";
import { type PartStamp, type RuntimePart, readStamp, runtimePart, STAMP_FILE } from "../sandbox/runtime.js";
import type { Dialogue } from "./dialogue.js";
import { mergeSpecs, type PackageRequest } from "./requests.js";

const PYTHON_LOCK = packagePath("sandboxes", "runtime", "python.lock");
const NPM_LOCK = packagePath("sandboxes", "runtime", "npm.lock");

interface PartPlan {
  title: string;
  part: RuntimePart;
  lock: string;
  added: string[];
  /** Fills an empty folder, and lists what it holds. */
  install(folder: string, extras: string[]): Promise<string[]>;
}

export async function buildRuntime(python: string, requests: PackageRequest[], dialogue: Dialogue): Promise<void> {
  const specs = (wanted: string) => requests.filter(({ ecosystem }) => ecosystem === wanted).map(({ spec }) => spec);
  const plans: PartPlan[] = [
    {
      title: "Python packages",
      part: runtimePart("python", python),
      lock: PYTHON_LOCK,
      added: [],
      install: (folder) => installWheels(python, folder, ["--no-deps", "--requirement", PYTHON_LOCK]),
    },
    {
      title: "npm packages",
      part: runtimePart("npm", python),
      lock: NPM_LOCK,
      added: specs("npm"),
      install: installNpm,
    },
  ];
  const extra = runtimePart("python-extra", python);
  if (specs("python").length > 0 || readStamp(extra)) {
    plans.push({
      title: "Added Python packages",
      part: extra,
      lock: PYTHON_LOCK,
      added: specs("python"),
      install: (folder, extras) => installWheels(python, folder, ["--constraint", PYTHON_LOCK, ...extras]),
    });
  }
  const results = await Promise.allSettled(plans.map((plan) => buildPart(plan, dialogue)));
  for (const result of results) if (result.status === "rejected") throw result.reason;
}

/** Built beside its place and then renamed, so that an interrupted set-up leaves the old part whole. */
async function buildPart({ title, part, lock, added, install }: PartPlan, dialogue: Dialogue): Promise<void> {
  const old = readStamp(part);
  const wanted = { lock: hashBytes(readFileSync(lock)), extras: mergeSpecs(old?.extras ?? [], added) };
  if (old?.lock === wanted.lock && String(old.extras) === String(wanted.extras)) {
    return dialogue.say(`${title}: ${old.packages.length} in ${part.folder}.`);
  }
  dialogue.say(`${title}: installing into ${part.folder}.`);
  removeAbandoned(part.folder);
  const staging = `${part.folder}.partial-${process.pid}`;
  try {
    mkdirSync(staging, { recursive: true });
    const stamp: PartStamp = { version: 1, ...wanted, packages: (await install(staging, wanted.extras)).sort() };
    writeFileSync(path.join(staging, STAMP_FILE), JSON.stringify(stamp, null, 2));
    // Root's sandboxes run as nobody.
    await execa("chmod", ["-R", "a+rX", staging]);
    rmSync(path.join(part.folder, STAMP_FILE), { force: true });
    rmSync(part.folder, { recursive: true, force: true });
    renameSync(staging, part.folder);
    dialogue.say(`${title}: installed ${count(stamp.packages.length, "package")}.`);
  } catch (error) {
    const { stderr, message } = error as Error & { stderr?: string };
    const hint =
      part.name === "python-extra" ? " Only packages with a wheel can be added; write npm:NAME for npm." : "";
    const reason = (stderr || message).split("\n").slice(-8).join("\n");
    throw new SkilltwinError(`${title} could not be installed in ${part.folder}.${hint}\n${reason}`);
  } finally {
    rmSync(staging, { recursive: true, force: true });
  }
}

function removeAbandoned(folder: string): void {
  const parent = path.dirname(folder);
  for (const name of existsSync(parent) ? readdirSync(parent) : []) {
    const pid = /\.partial-(\d+)$/.exec(name)?.[1];
    if (pid && !existsSync(`/proc/${pid}`)) rmSync(path.join(parent, name), { recursive: true, force: true });
  }
}

/** A wheel is only unpacked. With --target, not even a .pth file of it runs outside the sandbox. */
async function installWheels(python: string, folder: string, what: string[]): Promise<string[]> {
  const options = ["--quiet", "--only-binary", ":all:", "--no-compile", "--no-input", "--disable-pip-version-check"];
  await execa(python, ["-I", "-m", "pip", "install", ...options, "--target", folder, ...what], { cwd: folder });
  // Some packages ship templates and samples that do not compile.
  await execa(python, ["-I", "-m", "compileall", "-qq", "-j0", "-x", "/tests/", folder], { reject: false });
  return readdirSync(folder).flatMap((name) => /^(.*)\.dist-info$/.exec(name)?.[1] ?? []);
}

async function installNpm(folder: string, extras: string[]): Promise<string[]> {
  const lockFile = path.join(folder, "package-lock.json");
  const locked = (): Record<string, { version: string }> => JSON.parse(readFileSync(lockFile, "utf8")).packages;
  copyFileSync(NPM_LOCK, lockFile);
  writeFileSync(path.join(folder, "package.json"), JSON.stringify(locked()[""]));
  // A dependency on a git repository would be built from source, so npm is given no git.
  const options = [
    "--ignore-scripts",
    "--git=false",
    "--no-audit",
    "--no-fund",
    "--loglevel=error",
    "--prefix",
    folder,
  ];
  await execa("npm", [...(extras.length > 0 ? ["install", ...extras] : ["ci"]), ...options], { cwd: folder });
  return Object.entries(locked()).flatMap(([place, { version }]) =>
    place ? [`${place.replace("node_modules/", "")}@${version}`] : [],
  );
}
