import fs from "node:fs";
import path from "node:path";
import { diffArrays } from "diff";
import { field, listField, tryParseJson } from "../../base/loose-json.js";
import { isInside, relativePath } from "../../base/paths.js";
import { clip } from "../../base/wording.js";
import { EMPTY_BASELINE, readBaseline, writeBaseline } from "../../baseline/file.js";
import { readCases } from "../../config/cases.js";
import { CONFIG_FILE, type Config, loadConfig } from "../../config/config.js";
import { listTree, writeTree } from "../../git/tree.js";
import { redactSecrets } from "../../secrets/redact.js";
import type { AuditOptions, Submission } from "./submission.js";

interface Change {
  root: string;
  /** The tip of the base ref. */
  commit: string;
  changed: string[];
  /** An empty folder. */
  scratch: string;
}

type Policy = Pick<Submission, "policy" | "proposed" | "editedCases"> & { config: Config };

/** A change cannot approve itself: a config, baseline or list of cases that it touches is read from the base ref. */
export async function basePolicy({ root, commit, changed, scratch }: Change, options: AuditOptions): Promise<Policy> {
  const cwd = fs.realpathSync(options.cwd ?? ".");
  const catalog = options.paths?.[0] ?? ".";
  const inTree = (file: string) => relativePath(root, path.resolve(cwd, file));
  const isChanged = (file: string) => {
    const given = path.resolve(cwd, file);
    const places = [given, ...(fs.existsSync(given) ? [fs.realpathSync(given)] : [])];
    return places.some((place) => changed.some((name) => isInside(place, path.join(root, name))));
  };
  const atBase = async (files: string[]) => {
    const inside = files.filter((file) => isInside(root, path.resolve(cwd, file))).map(inTree);
    // A link may lead anywhere, even back into the change, so a policy that is one counts as absent.
    await writeTree(
      root,
      (await listTree(root, commit, inside)).filter(({ isLink }) => !isLink),
      scratch,
    );
  };
  const old = (file: string) => path.join(scratch, inTree(file));

  const configs = options.config ? [options.config] : [path.join(catalog, CONFIG_FILE), CONFIG_FILE];
  const cases = options.cases ?? path.join(catalog, "cases.json");
  const linked = configs.flatMap((file) => linkedFiles(path.resolve(cwd, file)));
  const edited = [...new Set([...configs, cases, ...(options.baseline ? [options.baseline] : [])].map(inTree))]
    .map((file) => path.join(root, file))
    .filter(isChanged);
  await atBase([...edited, ...configs]);

  const proposed = linked.filter(isChanged).map((file) => `${inTree(file)}: changed, and the config uses it`);
  for (const file of edited.filter((one) => inTree(one) !== inTree(cases))) {
    const isBaseline = options.baseline !== undefined && inTree(file) === inTree(options.baseline);
    const lines = (isBaseline ? newExceptions : changedLines)(old(file), file);
    proposed.push(...lines.map((line) => `${inTree(file)}: ${line}`));
  }
  const label = relativePath(cwd, path.resolve(cwd, cases));
  const casesIn = (file: string) => (isPlainFile(file) ? readCases(file, label) : []);
  const editedCases = isChanged(cases)
    ? { label, before: casesIn(old(cases)), now: casesIn(path.resolve(cwd, cases)) }
    : undefined;
  const changes = { proposed, editedCases };
  const own = () => loadConfig(cwd, options.config, [catalog, "."]);
  if (options.honourExceptions) return { config: await own(), policy: {}, ...changes };

  const policy: Policy["policy"] = {};
  if (isChanged(cases)) policy.cases = orEmpty(old(cases));
  if (options.baseline && !options.updateBaseline && isChanged(options.baseline)) {
    policy.baseline = old(options.baseline);
    if (!fs.existsSync(policy.baseline)) await writeBaseline(policy.baseline, EMPTY_BASELINE);
  }
  if (![...configs, ...linked].some(isChanged)) return { config: await own(), policy, ...changes };
  const file = configs.find((name) => fs.existsSync(old(name)));
  if (file === undefined) return { config: await loadConfig(cwd, undefined, []), policy, ...changes };
  await atBase(linkedFiles(old(file)).map((target) => path.resolve(root, path.relative(scratch, target))));
  const config = await loadConfig(cwd, options.config && old(file), [path.dirname(old(file))]);
  return { config: { ...config, file: path.resolve(cwd, file) }, policy, ...changes };
}

/** Never through a link: the report quotes these files, and a change could point one at a file of this machine. */
const isPlainFile = (file: string) => fs.lstatSync(file, { throwIfNoEntry: false })?.isFile() === true;

const readIfThere = (file: string) => (isPlainFile(file) ? new TextDecoder().decode(fs.readFileSync(file)) : "");

/** Read leniently: a proposed config need not be valid to be ignored. */
function linkedFiles(config: string): string[] {
  const behavior = field(tryParseJson(readIfThere(config)), "behavior");
  const named = [
    ...listField(behavior, "probes"),
    ...listField(behavior, "realTools"),
    ...Object.values(field(behavior, "helperFolders") ?? {}),
  ];
  return named.flatMap((file) => (typeof file === "string" ? path.resolve(path.dirname(config), file) : []));
}

function orEmpty(cases: string): string {
  fs.mkdirSync(path.dirname(cases), { recursive: true });
  if (!fs.existsSync(cases)) fs.writeFileSync(cases, "[]");
  return cases;
}

function newExceptions(before: string, now: string): string[] {
  const describe = (file: string) =>
    (isPlainFile(file) ? readBaseline(file, path.basename(file)) : EMPTY_BASELINE).accepted.map(
      ({ rule, skills, difference, reason }) => ({
        key: JSON.stringify([rule, skills, difference]),
        text: `accept ${rule} ${skills.join(", ")} (${reason ?? "no reason given"})`,
      }),
    );
  const known = new Set(describe(before).map(({ key }) => key));
  return describe(now).flatMap(({ key, text }) => (known.has(key) ? [] : text));
}

function changedLines(before: string, now: string): string[] {
  const lines = (file: string) =>
    readIfThere(file)
      .split("\n")
      .flatMap((line) => line.trim() || []);
  const parts = diffArrays(lines(before), lines(now), { maxEditLength: 2000 });
  if (!parts) return ["rewritten"];
  return parts.flatMap(({ added, removed, value }) =>
    added || removed ? clip(`${added ? "adds" : "removes"} ${redactSecrets(value.join(" "))}`, 200) : [],
  );
}
