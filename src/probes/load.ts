import { hashData } from "../base/hash.js";
import { packagePath } from "../base/package-path.js";
import { digestFolder } from "../store/folder-digest.js";
import { digestProbe } from "./digest.js";
import { generateProbes } from "./generate.js";
import { readOwnProbes } from "./own-probes.js";
import type { Probe, ProbeKind, ProbeSet } from "./probe.js";
import { LEADING_PLAIN } from "./probe.js";

/** The shipped probes, with those of the user's own folders right after each kind's leading ones. */
export function loadProbes(userFolders: string[] = []): ProbeSet {
  const own = userFolders.flatMap(readOwnProbes);
  const byKind = new Map<ProbeKind, Probe[]>();
  return {
    // probes/digests.json pins what the specs build, so this covers the builders and their libraries too.
    version: hashData([digestFolder(packagePath("probes")), own.map(digestProbe)]),
    of(kind) {
      const probes =
        byKind.get(kind) ??
        generateProbes(kind).toSpliced(LEADING_PLAIN, 0, ...own.filter((probe) => probe.kind === kind));
      byKind.set(kind, probes);
      return probes;
    },
  };
}
