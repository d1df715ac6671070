import type { Finding, Rule } from "../rules/finding.js";
import type { Exception } from "./outcome.js";

/** Rules that say the same thing of a pair more or less strongly, mildest first. The last one makes groups. */
const WORDING: Rule[] = ["MEDIUM_OVERLAP", "HIGH_OVERLAP", "EXACT_DUPLICATE"];
const BEHAVIOR: Rule[] = ["BEHAVIOR_OVERLAP", "BEHAVIOR_SUPERSET", "BEHAVIOR_DRIFT", "BEHAVIOR_TWIN"];

export interface Standing {
  /** The exception that covers the finding or, if `returned` is set, that used to. */
  exception: Exception;
  /** Why it no longer does. */
  returned?: string;
  /** The finding is back only because its difference lost lines. */
  narrowed?: boolean;
}

export function exceptionFor({ rule, skills, evidence }: Finding): Exception {
  const difference = BEHAVIOR.includes(rule) && evidence.difference?.length ? evidence.difference : undefined;
  return { rule, skills, prompt: evidence.prompt, difference };
}

/** `exceptions` holds today's ids. `namesOf` gives every word that a difference line may call a skill by. */
export function judgeAgainst(exceptions: Exception[], namesOf: (id: string) => string[]) {
  const bySkill = new Map<string, Exception[]>();
  for (const exception of exceptions) {
    for (const id of exception.skills) bySkill.get(id)?.push(exception) ?? bySkill.set(id, [exception]);
  }

  /** A finding about one member of a group holds for all, and which member it names may change. */
  const groupOf = (id: string, rule: Rule): string[] => {
    const grouping = rule.startsWith("BEHAVIOR_") ? "BEHAVIOR_TWIN" : "EXACT_DUPLICATE";
    const shared = rule !== grouping && !["NAME_SHADOW", "COPIED_CONTENT", "INVALID_SKILL"].includes(rule);
    return (
      (shared && !rule.startsWith("ROUTING_") && bySkill.get(id)?.find((e) => e.rule === grouping)?.skills) || [id]
    );
  };

  const withoutNames = (lines: string[] = [], skills: string[]) =>
    lines.map((line) => {
      for (const [side, id] of skills.entries()) {
        const name = namesOf(id).find((candidate) => line.startsWith(`only ${candidate} `));
        if (name) return `${side}${line.slice(`only ${name}`.length)}`;
      }
      return line;
    });

  function compare(found: Exception, exception: Exception): Standing | undefined {
    const scale = [WORDING, BEHAVIOR].find((rules) => rules.includes(found.rule)) ?? [found.rule];
    if (!scale.includes(exception.rule) || exception.prompt !== found.prompt) return undefined;
    // A routing finding is about its first skill; the others are whoever outranks it today.
    if (found.prompt !== undefined) return exception.skills[0] === found.skills[0] ? { exception } : undefined;

    const members = new Set(exception.skills);
    const counterparts = found.skills.map((id) =>
      members.has(id) ? id : groupOf(id, found.rule).find((member) => members.has(member)),
    );
    const known = counterparts.filter((id) => id !== undefined);
    if (new Set(known).size < Math.min(2, found.skills.length)) return undefined;
    const joined = found.skills.filter((_, index) => counterparts[index] === undefined);
    if (joined.length) return { exception, returned: `its group gained ${joined.join(", ")}` };

    const worse = scale.indexOf(found.rule) > scale.indexOf(exception.rule);
    if (worse) return { exception, returned: `it was ${exception.rule}` };
    if (scale !== BEHAVIOR) return { exception };
    const before = withoutNames(exception.difference, known);
    const now = withoutNames(found.difference, found.skills);
    const grew = now.some((line) => !before.includes(line));
    if (!grew && now.length === before.length) return { exception };
    const returned = exception.rule === found.rule ? "its difference changed" : `it was ${exception.rule}`;
    return { exception, returned, narrowed: !grew };
  }

  return (finding: Finding): Standing | undefined => {
    const found = exceptionFor(finding);
    const near = new Set(found.skills.flatMap((id) => groupOf(id, found.rule).flatMap((m) => bySkill.get(m) ?? [])));
    const standings = [...near].flatMap((exception) => compare(found, exception) ?? []);
    return standings.find((standing) => !standing.returned) ?? standings[0];
  };
}
