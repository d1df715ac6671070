import { groupBy } from "../base/group-by.js";
import { listSome } from "../base/wording.js";
import type { Catalog } from "../catalog/catalog.js";
import { tierFinder } from "../catalog/host-roots.js";
import { HOSTS, type Host } from "../catalog/hosts.js";
import { areKeptApart, claimedName, findClashes, loadedCopy } from "../catalog/precedence.js";
import type { Skill } from "../catalog/skill.js";
import type { Finding } from "./finding.js";
import { inIdOrder, textFinding } from "./text-finding.js";

export function nameShadows({ skills, host: hostName }: Catalog): Finding[] {
  const host = hostName && HOSTS[hostName];
  const hostsThatSee = hostFinder();
  return findClashes(skills, host).map((clash) => {
    const outcomes = groupBy(host ? [host] : hostsThatSee(clash), (each) => outcome(clash, each));
    const who = [...outcomes].map(([what, hosts]) => {
      const titles = hosts.map(({ title }) => title);
      return `${listSome(titles, 5)}: ${what}.`;
    });
    const kinds = clash.some(({ kind }) => kind) ? "skills and commands" : "skills";
    return textFinding("NAME_SHADOW", inIdOrder(clash), {
      message: `${clash.length} ${kinds} claim the name "${claimedName(clash[0], host)}". ${who.join(" ") || "No host reads two of them, so which one answers depends on the host."}`,
      suggestion: "Keep one, or give each a name of its own, in SKILL.md and on its folder.",
      evidence: {},
    });
  });
}

/** Those for which two copies are installed; for a catalog that is not installed, those whose choice is known. */
function hostFinder(): (clash: Skill[]) => Host[] {
  const finders = Object.values(HOSTS).map((host) => ({ host, tierOf: tierFinder(host) }));
  return (clash) => {
    if (clash.some(({ kind }) => kind)) return [HOSTS["claude-code"]];
    const seen = finders.map(({ host, tierOf }) => ({
      host,
      copies: clash.filter(({ folder = "" }) => tierOf(folder) !== undefined).length,
    }));
    if (seen.every(({ copies }) => copies === 0)) return [HOSTS.openclaw, HOSTS.codex];
    return seen.filter(({ copies }) => copies > 1).map(({ host }) => host);
  };
}

function outcome(clash: Skill[], host: Host): string {
  if (areKeptApart(clash, host)) return "tells them apart by their project folders";
  const winner = loadedCopy(clash, host);
  if (winner) return `loads ${winner.id}`;
  return host.winner === "all" ? "lists them all under that one name" : "keeps whichever it happens to read";
}
