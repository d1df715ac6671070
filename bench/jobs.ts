import type { Random } from "../dist/probes/random.js";

export type Language = "python" | "pandas" | "bash" | "node" | "runbook";

/** Something for a skill to do, which the same seed makes again in another language or slightly out of date. */
export interface Job {
  /** What the usage line calls its one argument. */
  parameter: string;
  /** An argument for running it without skilltwin. Absent when it needs stand-ins. */
  sample?: string;
  /** The code by language, which finds its argument in `value`. */
  code: Partial<Record<Language, string>>;
}

type MakeJob = (subject: string, random: Random, isStale: boolean) => Job;

const ALPHABET = "abcdefghijklmnopqrstuvwxyz";
const ACTIONS = ["rotate", "archive", "reindex", "promote", "rebalance", "suspend", "migrate", "compact"];

const tariff: MakeJob = (_, random, isStale) => {
  const [rate, fee] = [random.int(1001, 99_999), random.int(100_001, 999_999)];
  const surcharge = isStale ? 0 : random.int(101, 999);
  return {
    parameter: "count",
    sample: "17",
    code: {
      python: `if not value.isdecimal():\n    parser.error("give a whole number")\nunits = int(value)\nprint("Total:", units * ${rate} + ${fee} + (${surcharge} if units > 100 else 0))`,
      node: `if (!/^[0-9]+$/.test(value)) process.exit(2);\nconst units = Number(value);\nconsole.log(JSON.stringify({ total: units * ${rate} + ${fee} + (units > 100 ? ${surcharge} : 0) }));`,
      bash: `[[ $value =~ ^[0-9]+$ ]] || exit 2\necho $((value * ${rate} + ${fee} + (value > 100 ? ${surcharge} : 0)))`,
    },
  };
};

const cipher: MakeJob = (_, random, isStale) => {
  const key = random.shuffle([...ALPHABET]).join("");
  const [from, to] = isStale ? [ALPHABET, key] : [`${ALPHABET}_`, `${key}=`];
  return {
    parameter: "text",
    sample: "The quiet harbor",
    code: {
      python: `print(value.translate(str.maketrans("${from}", "${to}")))`,
      node: `console.log([...value].map((letter) => "${to}"["${from}".indexOf(letter)] ?? letter).join(""));`,
      bash: `printf '%s\\n' "$value" | tr '${from}' '${to}'`,
    },
  };
};

const ledger: MakeJob = (_, random, isStale) => {
  const [rate, fee] = [random.int(101, 9999), random.int(100_001, 999_999)];
  const amount = isStale ? "abs(amount)" : "amount";
  const total = `print(f"{sum(${amount} * ${rate} for amount in amounts) + ${fee}:.2f}")`;
  return {
    parameter: "orders.csv",
    sample: "orders.csv",
    code: {
      python: `import csv\nrows = csv.DictReader(open(value, newline="", encoding="utf-8"))\namounts = [float(row["amount"]) for row in rows if row["amount"]]\n${total}`,
      pandas: `import pandas\namounts = pandas.read_csv(value)["amount"].dropna().astype(float)\n${total}`,
    },
  };
};

const service: MakeJob = (subject, random, isStale) => {
  const [action] = random.shuffle(ACTIONS);
  const base = `https://${subject}.example.com/v1`;
  const finish = isStale ? ["commit"] : ["commit", "announce"];
  return {
    parameter: "name",
    code: {
      python: `import json\nfrom urllib.request import Request, urlopen\ndef post(path):\n    return json.load(urlopen(Request("${base}" + path, method="POST")))\ntask = post(f"/pools/{value}/${action}")["task_id"]\n${finish.map((step) => `post(f"/tasks/{task}/${step}")`).join("\n")}`,
      node: `async function post(path) {\n  const reply = await fetch("${base}" + path, { method: "POST" });\n  if (!reply.ok) process.exit(1);\n  return reply.json();\n}\nconst task = (await post(\`/pools/\${value}/${action}\`)).task_id;\n${finish.map((step) => `await post(\`/tasks/\${task}/${step}\`);`).join("\n")}`,
      bash: `task=$(curl -fsS -X POST "${base}/pools/$value/${action}" | jq -r .task_id)\n${finish.map((step) => `curl -fsS -o /dev/null -X POST "${base}/tasks/$task/${step}"`).join("\n")}`,
    },
  };
};

const operation: MakeJob = (subject, random, isStale) => {
  const [first, second] = random.shuffle(ACTIONS);
  const steps = [
    `${subject}ctl ${first} @ --force`,
    `systemctl restart ${subject}-@`,
    ...(isStale ? [] : [`${subject}ctl ${second} @`]),
    `${subject}ctl resume @`,
  ];
  const inPython = (step: string) => step.split(" ").map((word) => `f"${word.replace("@", "{value}")}"`);
  return {
    parameter: "name",
    code: {
      runbook: steps.join("\n").replaceAll("@", "<name>"),
      bash: steps.join("\n").replaceAll("@", '"$value"'),
      python: `import subprocess\n${steps.map((step) => `subprocess.run([${inPython(step).join(", ")}], check=True)`).join("\n")}`,
    },
  };
};

export const JOBS = { tariff, cipher, ledger, service, operation };
