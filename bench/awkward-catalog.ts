import path from "node:path";
import { range } from "es-toolkit/math/range";
import { seededRandom } from "../dist/probes/random.js";
import { LIMITS } from "../dist/sandbox/limits.js";
import * as jobs from "./awkward-jobs.js";
import type { Job, Language } from "./jobs.js";
import { wordFor, writeSkill } from "./write-skill.js";

const LANGUAGES = ["python", "bash", "node"] as const;
const LARGE = { scripts: 30, rules: 40 };
const CHATTY_BYTES = 300_000;
const FAMILY_SIZES = { runbooks: [30, 8], calculators: [20, 6] };

/** The same 100 skills each time, named for what is awkward about them. A dozen burn CPU, and the rest are cheap. */
export function generateAwkwardCatalog(folder: string): string[] {
  const names: string[] = [];
  const addAll = (kind: string, language: Language, scripts: Record<string, Job>) => {
    const name = `${kind}-${language}-${names.length}`;
    writeSkill(path.join(folder, name), scripts, language, seededRandom(name));
    names.push(name);
  };
  const add = (kind: string, language: Language, main: Job) => addAll(kind, language, { main });

  for (const [index, language] of LANGUAGES.entries()) {
    const random = seededRandom(`large ${language}`);
    const book = () => jobs.ruleBook(LARGE.rules, random);
    const scripts = Object.fromEntries(range(LARGE.scripts).map((script) => [`price${script + 10}`, book()]));
    addAll("large", language, scripts);
    addAll("large-copy", language, scripts);
    // The last by name, which a limit on scripts would cut.
    addAll("large-changed", language, { ...scripts, [`price${LARGE.scripts + 9}`]: book() });
    add("long", language, jobs.ruleBook(LARGE.scripts * LARGE.rules, random));
    add("slow", language, jobs.slow(31));
    add("exponential", language, jobs.exponential(2));
    add("chatty", language, jobs.chatty(CHATTY_BYTES, 7));
    add("chatty", language, jobs.chatty(CHATTY_BYTES, 11 + index));
    add("flood", language, jobs.chatty(2 * LIMITS.outputBytes, 7));
  }
  for (const language of ["python", "node"] as const) {
    add("slow", language, jobs.slow(language.length));
    add("exponential", language, jobs.exponential(3));
  }
  add("endless", "python", jobs.endless);
  for (const language of ["node", "bash"] as const) add("waiting", language, jobs.waiting);
  for (const language of ["python", "bash"] as const) add("busy", language, jobs.busy("shardctl"));

  for (const [family, size] of FAMILY_SIZES.runbooks.entries())
    for (const member of range(size))
      add("family", "runbook", jobs.regionalRunbook(`${wordFor(family)}ctl`, wordFor(100 + member)));
  for (const [family, size] of FAMILY_SIZES.calculators.entries())
    for (const member of range(size))
      add(
        "family",
        LANGUAGES[member % LANGUAGES.length] as Language,
        jobs.calculator(1201 + 366 * family, 50 + member),
      );
  return names;
}
