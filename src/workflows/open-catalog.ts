import type { OnProgress } from "../base/progress.js";
import { type Catalog, readCatalog } from "../catalog/catalog.js";
import type { HostName } from "../catalog/hosts.js";
import { type Config, loadConfig } from "../config/config.js";

export interface CatalogOptions {
  /** Catalogs, skill folders or a skills.json. Default: the working directory. */
  paths?: string[];
  /** Read the skills installed for this user's agents, in place of `paths`. */
  scan?: boolean;
  host?: HostName;
  exclude?: string[];
  /** Such as "skills/{publisher}/{name}". */
  layout?: string;
  /** Path of the config file. Default: skilltwin.config.json in the first path, else in `cwd`. */
  config?: string;
  cwd?: string;
  onProgress?: OnProgress;
}

export interface OpenCatalog {
  cwd: string;
  /** As given; empty for a scan. */
  paths: string[];
  config: Config;
  catalog: Catalog;
}

/** `settled` is a config that the caller has already chosen, such as that of a base ref. */
export async function openCatalog(options: CatalogOptions, settled?: Config): Promise<OpenCatalog> {
  const { cwd = process.cwd() } = options;
  const paths = options.paths?.length ? options.paths : ["."];
  const config = settled ?? (await loadConfig(cwd, options.config, [...paths.slice(0, 1), "."]));
  return { cwd, paths, config, catalog: readCatalog({ cwd, paths }) };
}
