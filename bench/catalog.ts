import { mkdirSync, writeFileSync } from "node:fs";
import path from "node:path";
import { type Random, seededRandom } from "../dist/probes/random.js";
import type { Report } from "../dist/report/report.js";
import { JOBS, type Job, type Language } from "./jobs.js";

export interface GeneratedSkill {
  name: string;
  folder: string;
  script?: string;
  sample?: string;
}

export interface GeneratedCatalog {
  folder: string;
  skills: GeneratedSkill[];
  /** Every other pair is distinct. */
  planted: { rule: "BEHAVIOR_TWIN" | "BEHAVIOR_DRIFT"; names: [string, string] }[];
}

/** One job in so many gets a sibling: a twin and a stale one in turn. It shares no factor with the number of jobs. */
const PLANT_EVERY = 11;
const SYLLABLES = [..."bdfgklmnprstvz"].flatMap((consonant) => [..."aeiou"].map((vowel) => consonant + vowel));
const PYTHON = (name: string) =>
  `import argparse\nparser = argparse.ArgumentParser()\nparser.add_argument("${name}")\nvalue = parser.parse_args().${name}\n`;
const SCRIPTS = {
  python: { file: "main.py", launcher: "python3", head: PYTHON },
  pandas: { file: "main.py", launcher: "python3", head: PYTHON },
  node: {
    file: "main.mjs",
    launcher: "node",
    head: () => "const value = process.argv[2];\nif (!value) process.exit(2);\n",
  },
  bash: {
    file: "main.sh",
    launcher: "bash",
    head: (name: string) => `set -euo pipefail\nvalue=\${1:?give the ${name}}\n`,
  },
};

/** The same size gives the same skills, and a smaller catalog is the start of a larger one. */
export function generateCatalog(folder: string, size: number, only?: Language): GeneratedCatalog {
  const catalog: GeneratedCatalog = { folder, skills: [], planted: [] };
  const makers = Object.values(JOBS).filter((make) => {
    const { code, sample } = make("", seededRandom(""), false);
    return !only || (sample && code[only]);
  });
  for (let index = 0; catalog.skills.length < size; index++) {
    const random = seededRandom(`skill ${index}`);
    const make = (isStale: boolean) =>
      makers[index % makers.length]?.(wordFor(index), seededRandom(`job ${index}`), isStale) as Job;
    const languages = random.shuffle(Object.keys(make(false).code) as Language[]);
    const add = (job: Job, language: Language) => {
      const skill = writeSkill(folder, catalog.skills.length, job, language, random);
      catalog.skills.push(skill);
      return skill.name;
    };
    const original = add(make(false), only ?? (languages[0] as Language));
    if (only || index % PLANT_EVERY !== 0 || catalog.skills.length === size) continue;
    const isStale = index % (2 * PLANT_EVERY) !== 0;
    const sibling = add(make(isStale), languages[1] as Language);
    catalog.planted.push({ rule: isStale ? "BEHAVIOR_DRIFT" : "BEHAVIOR_TWIN", names: [original, sibling] });
  }
  return catalog;
}

function writeSkill(catalog: string, index: number, job: Job, language: Language, random: Random): GeneratedSkill {
  const name = `${wordFor(index + 100_000)}-${index}`;
  const folder = path.join(catalog, name);
  // Words are drawn with a long tail, as in real descriptions.
  const words = (count: number) =>
    Array.from({ length: count }, () => wordFor(random.int(0, 1 << random.int(5, 14)))).join(" ");
  mkdirSync(path.join(folder, "scripts"), { recursive: true });
  let usage = job.code.runbook;
  let script: string | undefined;
  if (language !== "runbook") {
    const { file, launcher, head } = SCRIPTS[language];
    script = path.join(folder, "scripts", file);
    writeFileSync(script, `${head(job.parameter.replace(".", "_"))}${job.code[language]}\n`);
    usage = `${launcher} scripts/${file} <${job.parameter}>`;
  }
  const head = `---\nname: ${name}\ndescription: Use when ${words(18)}.\n---\n`;
  writeFileSync(path.join(folder, "SKILL.md"), `${head}\n${words(120)}.\n\n\`\`\`bash\n${usage}\n\`\`\`\n`);
  return { name, folder, script, sample: job.sample };
}

/** A made-up word of its own for each number below 70 cubed. */
function wordFor(number: number): string {
  const scattered = (number * 7919 + 1234) % SYLLABLES.length ** 3;
  return [0, 1, 2]
    .map((place) => SYLLABLES[Math.floor(scattered / SYLLABLES.length ** place) % SYLLABLES.length])
    .join("");
}

/** The planted pairs that did not get their verdict, and the pairs that got one though they are distinct. */
export function judge(
  { planted }: GeneratedCatalog,
  { findings }: Report,
): { missed: string[]; falseAlarms: string[] } {
  const keyOf = (ids: string[]) =>
    ids
      .map((id) => path.basename(id))
      .sort()
      .join(" ");
  const found = new Map<string, string>();
  for (const { rule, skills } of findings.filter(({ rule }) => rule.startsWith("BEHAVIOR_"))) {
    for (const [index, first] of skills.entries())
      for (const second of skills.slice(index + 1)) found.set(keyOf([first, second]), rule);
  }
  const wanted = new Map(planted.map(({ rule, names }) => [keyOf(names), rule]));
  return {
    missed: [...wanted].flatMap(([pair, rule]) =>
      found.get(pair) === rule ? [] : `${pair}: ${found.get(pair) ?? "nothing"}, not ${rule}`,
    ),
    falseAlarms: [...found].flatMap(([pair, rule]) => (wanted.has(pair) ? [] : `${pair}: ${rule}`)),
  };
}
