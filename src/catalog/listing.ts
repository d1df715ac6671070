import { sumBy } from "es-toolkit/math/sumBy";
import { count } from "../base/wording.js";
import type { Host } from "./hosts.js";
import { findClashes, loadedCopy } from "./precedence.js";
import type { Skill } from "./skill.js";

/** Marks what the host would leave out of the list that its model reads, or shorten. Returns notes for the user. */
export function applyListing(skills: Skill[], host: Host): string[] {
  for (const clash of findClashes(skills, host)) {
    const winner = loadedCopy(clash, host);
    for (const skill of clash) if (winner && skill !== winner) skill.unlisted ??= `it is shadowed by ${winner.id}`;
  }
  const listed = skills.filter((skill) => !skill.invalid && !skill.unlisted && skill.kind !== "subagent");
  const cut = listed.filter((skill) => shorten(skill, host.description?.limit));
  const limitNote = `${host.title} cuts ${count(cut.length, "description")} at ${host.description?.limit} characters.`;
  return [...(cut.length > 0 ? [limitNote] : []), ...fitBudget(listed, host)];
}

function fitBudget(skills: Skill[], { title, listing, description }: Host): string[] {
  if (!listing) return [];
  const inOrder = skills.toSorted((a, b) => a.name.localeCompare(b.name, "en"));
  const measure = (text: string) => (listing.inBytes ? Buffer.byteLength(text) : text.length);
  const bare = ({ name, id }: Skill) => measure(listing.inBytes ? `- ${name}:  (file: ${id}/SKILL.md)\n` : name);
  const size = (some: Skill[], cap: number) =>
    sumBy(some, (skill) => bare(skill) + measure(listedText(skill).slice(0, cap)));
  const needed = size(inOrder, Number.POSITIVE_INFINITY);
  const over = `${title} has room for ${listing.characters} ${listing.inBytes ? "bytes of names, paths" : "characters of names"} and descriptions, and these take ${needed}`;
  if (listing.byUse) return needed > listing.characters ? [`${over}: the least used will lose their description.`] : [];

  let room = listing.characters;
  const kept = inOrder.slice(0, listing.skills).filter((skill) => {
    room -= bare(skill);
    return room >= 0;
  });
  const dropped = inOrder.slice(kept.length);
  for (const skill of dropped) skill.unlisted = `it is cut from ${title}'s listing, which is full`;
  const notes =
    dropped.length > 0
      ? [`${title}'s listing is full: ${count(dropped.length, "skill")} left out, from ${dropped[0]?.name} on.`]
      : [];
  if (size(kept, Number.POSITIVE_INFINITY) <= listing.characters) return notes;

  let cap = listing.shortensTo ?? description?.limit ?? listing.characters;
  while (size(kept, cap) > listing.characters) cap--;
  for (const skill of kept) shorten(skill, cap);
  return [...notes, `${over}: routing is judged on the first ${cap} characters of each description.`];
}

export function listedText(skill: Skill): string {
  return skill.listed ?? skill.description;
}

function shorten(skill: Skill, limit = Number.POSITIVE_INFINITY): boolean {
  const isLonger = listedText(skill).length > limit;
  if (isLonger) skill.listed = listedText(skill).slice(0, limit);
  return isLonger;
}
