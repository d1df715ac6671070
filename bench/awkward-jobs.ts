import { range } from "es-toolkit/math/range";
import type { Random } from "../dist/probes/random.js";
import { LIMITS } from "../dist/sandbox/limits.js";
import type { Job } from "./jobs.js";

const counting = (code: Job["code"]): Job => ({ parameter: "count", sample: "7", code });
const naming = (code: Job["code"]): Job => ({ parameter: "name", sample: "harbor", code });

/** A price that one of many rules works out, at five lines a rule. The others are code that no input reaches. */
export function ruleBook(rules: number, random: Random): Job {
  const rates = range(rules).map(() => [random.int(101, 9999), random.int(10_001, 99_999)]);
  const book = (rule: (name: string, rate: number, fee: number) => string) =>
    rates.map(([rate = 0, fee = 0], index) => rule(`rule_${index}`, rate, fee)).join("\n\n");
  return counting({
    python: `${book((name, rate, fee) => `def ${name}(units):\n    price = units * ${rate}\n    price += ${fee}\n    return price`)}\n\nprint(globals()[f"rule_{int(value) % ${rules}}"](int(value)))`,
    node: `const rules = {};\n${book((name, rate, fee) => `rules.${name} = (units) => {\n  const price = units * ${rate};\n  return price + ${fee};\n};`)}\nconsole.log(rules[\`rule_\${value % ${rules}}\`](Number(value)));`,
    bash: `${book((name, rate, fee) => `${name}() {\n  local price=$(($1 * ${rate}))\n  echo $((price + ${fee}))\n}`)}\n"rule_$((value % ${rules}))" "$value"`,
  });
}

/** About a second of CPU, whatever the input. */
export const slow = (factor: number) =>
  counting({
    python: `state = int(value)\nfor step in range(6_000_000):\n    state = (state * ${factor} + step) % 1_000_003\nprint(state)`,
    node: `let state = Number(value);\nfor (let step = 0; step < 1e8; step++) state = (state * ${factor} + step) % 1000003;\nconsole.log(state);`,
    bash: `state=$((value))\nfor ((step = 0; step < 250000; step++)); do state=$(((state * ${factor} + step) % 1000003)); done\necho "$state"`,
  });

export const endless = counting({ python: "state = int(value)\nwhile True:\n    state = (state * 31 + 7) % 1009" });

export const waiting = naming({
  node: 'import("node:net").then((net) => net.createServer().listen(0, "127.0.0.1"));',
  bash: 'until [[ -e "$value.released" ]]; do sleep 5; done\necho "$value is released"',
});

/** The ways to climb so many stairs, by plain recursion. */
export const exponential = (stride: number) =>
  counting({
    python: `def ways(n):\n    return 1 if n < ${stride} else ways(n - 1) + ways(n - ${stride})\nprint(ways(int(value)))`,
    node: `if (!/^[0-9]+$/.test(value)) process.exit(2);\nconst ways = (n) => (n < ${stride} ? 1 : ways(n - 1) + ways(n - ${stride}));\nconsole.log(ways(Number(value)));`,
    bash: `ways() { if (($1 < ${stride})); then total=$((total + 1)); else ways $(($1 - 1)); ways $(($1 - ${stride})); fi; }\ntotal=0\nways $((value))\necho "$total"`,
  });

const SHORTEST_ROW = "a,0,shelf 0 of the north hall\n".length;

/** A table of at least so many bytes. */
export function chatty(bytes: number, factor: number): Job {
  const rows = Math.ceil(bytes / SHORTEST_ROW);
  return naming({
    python: `print("\\n".join(f"{value},{row},shelf {row * ${factor} % 997} of the north hall" for row in range(${rows})))`,
    node: `console.log(Array.from({ length: ${rows} }, (_, row) => \`\${value},\${row},shelf \${(row * ${factor}) % 997} of the north hall\`).join("\\n"));`,
    bash: `awk -v name="$value" 'BEGIN { for (row = 0; row < ${rows}; row++) print name "," row ",shelf " (row * ${factor} % 997) " of the north hall" }'`,
  });
}

const SHARDS = 2 * LIMITS.effects;

/** More commands than one call may make. */
export const busy = (program: string) =>
  naming({
    python: `import subprocess\nfor shard in range(${SHARDS}):\n    subprocess.run(["${program}", "touch", f"{value}-{shard}"], check=True)`,
    bash: `for ((shard = 0; shard < ${SHARDS}; shard++)); do ${program} touch "$value-$shard"; done`,
  });

/** One of a family that differs in a single word. */
export const regionalRunbook = (program: string, region: string) =>
  naming({
    runbook: [
      `${program} drain <name> --region ${region}`,
      `${program} snapshot <name> --region ${region} --keep 7`,
      `systemctl restart ${program}-<name>`,
      `${program} resume <name> --region ${region}`,
    ].join("\n"),
  });

/** One of a family that differs in the price of large orders alone. */
export const calculator = (rate: number, discount: number) =>
  counting({
    python: `units = int(value)\nprint(units * ${rate} - (${discount} if units > 100 else 0))`,
    node: `if (!/^[0-9]+$/.test(value)) process.exit(2);\nconsole.log(value * ${rate} - (value > 100 ? ${discount} : 0));`,
    bash: `[[ $value =~ ^[0-9]+$ ]] || exit 2\necho $((value * ${rate} - (value > 100 ? ${discount} : 0)))`,
  });
