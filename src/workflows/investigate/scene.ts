import path from "node:path";
import { SkilltwinError } from "../../base/errors.js";
import type { HostName } from "../../catalog/hosts.js";
import type { Skill } from "../../catalog/skill.js";
import { loadConfig } from "../../config/config.js";
import { requireLocation, resolveCommit } from "../../git/repository.js";
import { listTree } from "../../git/tree.js";
import { type CatalogOptions, type OpenCatalog, openCatalog } from "../open-catalog.js";
import { isSkillFile, openPastCatalog } from "../past-catalog.js";

/** The catalog in which an incident happened. */
export interface Scene {
  opened: OpenCatalog;
  commit?: string;
  /** Where the skill lies, or lay, in the work tree. */
  folderOf(skill: Skill): string;
  /** Why the host could not choose the skill by its description. */
  obstacle(skill: Skill): Promise<string | undefined>;
}

/** `host` is the one that wrote the transcript. */
export async function openScene(
  options: CatalogOptions & { at?: string },
  host: HostName | undefined,
  makeFolder: () => string,
): Promise<Scene> {
  const { at, cwd = process.cwd() } = options;
  const { opened, commit } =
    at === undefined ? { opened: await openCatalog(options) } : await openAt(at, options, makeFolder());
  // A catalog's layout need not be that of the installed skills, so the host's rules explain and never drop a skill.
  let asHosted: Promise<OpenCatalog> | undefined;
  return {
    opened,
    commit,
    folderOf: (skill) => (commit ? undefined : skill.folder) ?? path.resolve(cwd, skill.id),
    async obstacle({ id, invalid, unlisted }) {
      if (invalid || unlisted || !host || opened.catalog.host) return invalid?.cause ?? unlisted;
      asHosted ??= openCatalog({ ...options, cwd: opened.cwd, paths: opened.paths, host }, opened.config);
      const hosted = (await asHosted).catalog.skills.find((skill) => skill.id === id);
      return hosted?.unlisted && `${hosted.unlisted} (as ${host} would load this catalog)`;
    },
  };
}

async function openAt(ref: string, options: CatalogOptions, scratch: string) {
  const { cwd = process.cwd(), paths: [given = ".", ...more] = [] } = options;
  if (more.length || options.scan) throw new SkilltwinError("--at takes one PATH in a git repository, and no --scan.");
  const location = requireLocation(path.resolve(cwd, given), "--at");
  const commit = await resolveCommit(location.root, ref);
  const files = await listTree(location.root, commit, [location.path]);
  if (!files.some((file) => isSkillFile(file.path))) throw new SkilltwinError(`${given} held no SKILL.md at ${ref}.`);
  const config = await loadConfig(cwd, options.config, [given, "."]);
  return { opened: await openPastCatalog({ location, files, scratch }, options, config), commit };
}
