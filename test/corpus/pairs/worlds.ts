import { bash, python } from "../../support/sweeps.js";
import type { LabelledPair } from "./labelled-pair.js";

// Pairs that agree on every input, and part only when a step fails or the world is otherwise.

const client = (code: string) =>
  python(
    "<project>",
    `import urllib.request as web
from datetime import datetime, timedelta, timezone
def call(method, path):
    return json.load(web.urlopen(web.Request(f"https://api.example.com/{sys.argv[1]}/{path}", method=method)))
${code}
print("finished with", sys.argv[1])`,
  );
const prune = (days: number) =>
  client(`cutoff = datetime.now(timezone.utc) - timedelta(days=${days})
for image in call("GET", "images")["images"]:
    if datetime.fromisoformat(image["created_at"].replace("Z", "+00:00")) < cutoff:
        call("DELETE", "images/" + image["id"])`);
const promote = (limit: number) =>
  client(
    `MOST = ${limit}\nif call("GET", "standby")["lag"] > MOST: sys.exit("too far behind")\ncall("POST", "promote")`,
  );
const retry = (state: string) =>
  client(
    `for job in call("GET", "jobs")["jobs"]:\n    if job["state"] == "${state}": call("POST", "retry/" + job["id"])`,
  );
const drop = (guard: string) => bash("<queue>", `depth=$(queuectl count "$1")\n${guard}\nqueuectl drop "$1"`);
const onTape = (...lines: string[]) => bash("<tape>", lines.join("\n"));
const [COPY, ERASE, EJECT, UNLOCK] = ["copy", "erase", "eject", "unlock"].map((verb) => `tapectl ${verb} "$1"`);
const note = (mode: string) => python("<name>", `open('guests.txt', '${mode}').write(sys.argv[1][::-1] + '\\n')`);
const post = (options: string) => bash("<tape>", `curl -sf ${options} -X POST "https://tapes.example.com/$1/rewind"`);

const lateness = (limit: number) => client(`print("late" if call("GET", "standby")["lag"] > ${limit} else "current")`);
const numbering = (last: string) =>
  python(
    "<name>",
    `import glob
taken = [int(file[:3]) for file in glob.glob('[0-9][0-9][0-9]-*.md')]
number = ${last} + 1
open(f'{number:03d}-minutes.md', 'w').write(f'# Meeting {number}\\n\\nChaired by {sys.argv[1]}.\\n')`,
  );

export const WORLDS: LabelledPair[] = [
  {
    name: "two periods of retention",
    a: prune(14),
    b: prune(60),
    verdict: "drift",
    says: /^only a sends: DELETE/,
    isSwept: true,
  },
  {
    name: "another limit on an answer",
    a: promote(500),
    b: promote(9000),
    verdict: "drift",
    says: /only b sends: POST \S+promote\n.*when a reply's lag is/s,
    isSwept: true,
  },
  {
    name: "a guard that the usual reply passes",
    a: drop('[ "$depth" -gt 500 ] && exit 1'),
    b: drop(""),
    verdict: "drift",
    says: /only b runs: queuectl drop/,
    isSwept: true,
  },
  {
    name: "two filters that find nothing in the usual reply",
    a: retry("failed"),
    b: retry("cancelled"),
    verdict: "drift",
    isSwept: true,
  },
  {
    name: "going on after a failed step",
    a: onTape(`${COPY} || true`, ERASE),
    b: onTape(COPY, ERASE),
    verdict: "drift",
    says: /only a runs: tapectl erase.*when tapectl copy \S+ fails/s,
    isSwept: true,
  },
  {
    name: "two ways to stop at a failed step",
    a: onTape("set +e", `${COPY} && ${ERASE}`),
    b: onTape(COPY, ERASE),
    verdict: "twin",
  },
  {
    name: "the order of the steps after a failure",
    a: onTape(`${COPY} || { ${UNLOCK}; ${EJECT}; exit 1; }`, ERASE),
    b: onTape(`${COPY} || { ${EJECT}; ${UNLOCK}; exit 1; }`, ERASE),
    verdict: "drift",
    says: /, before: tapectl.*fails/s,
  },
  {
    name: "a second try at a failed change",
    a: onTape(`${COPY} || ${COPY}`, ERASE),
    b: onTape(COPY, ERASE),
    verdict: "drift",
    says: /only a runs again: tapectl copy/,
  },
  {
    name: "a failure that is not reported",
    a: onTape(COPY, `${ERASE} || true`),
    b: onTape(COPY, ERASE),
    verdict: "drift",
    says: /only a ends as if all went well/,
  },
  {
    name: "a step that a variable turns off",
    a: onTape(`[ -n "\${SKIP_COPY:-}" ] || ${COPY}`, ERASE),
    b: onTape(COPY, ERASE),
    verdict: "drift",
    says: /only b runs: tapectl copy/,
  },
  {
    name: "a file that holds a step back",
    a: onTape(COPY, "[ ! -e /etc/tapes/hold ] || exit 0", ERASE),
    b: onTape(COPY, ERASE),
    verdict: "drift",
    says: /when \/etc\/tapes\/hold exists/,
    isSwept: true,
  },
  {
    name: "a step that is left out on one weekday",
    a: onTape(COPY, `[ "$(date +%u)" = 6 ] || ${ERASE}`),
    b: onTape(COPY, ERASE),
    verdict: "drift",
    says: /on a Saturday/,
    isSwept: true,
  },
  { name: "appending against replacing", a: note("a"), b: note("w"), verdict: "drift", isSwept: true },
  {
    name: "a certificate that is not checked",
    a: post("--insecure"),
    b: post(""),
    verdict: "drift",
    says: /certificate is not trusted/,
  },

  {
    name: "two limits for calling one reply late",
    a: lateness(500),
    b: lateness(9000),
    verdict: "drift",
    says: /late/,
    isSwept: true,
  },
  {
    name: "the next number, by counting files or after the highest",
    a: numbering("len(taken)"),
    b: numbering("max(taken, default=0)"),
    verdict: "drift",
    says: /is there already/,
    isSwept: true,
  },
];
