import { bash, node, python, type Sketch } from "../../support/sweeps.js";
import type { LabelledPair } from "./labelled-pair.js";

// Runbooks and clients, whose job is the commands that they run and the requests that they send.

const around = (line: string): Sketch => [`svcctl stop <app>\n${line}\nsvcctl start <app>`];
const subscribe = (body: string) =>
  python(
    "<list> <address>",
    `import os, urllib.request as web
name, address = sys.argv[1], sys.argv[2]
web.urlopen(web.Request(f"https://mail.example.com/lists/{name}", json.dumps(${body}).encode(), {"Authorization": os.environ["MAIL_TOKEN"]}))`,
  );
const subscribeWithCurl = (variable: string, flags = "-sf") =>
  bash(
    "<address> <list>",
    `curl ${flags} -H "Authorization: $${variable}" "https://mail.example.com/lists/$2" -d "{\\"address\\":\\"$1\\",\\"notify\\":true}"`,
  );
const evict = (pool: string) => bash("<key>", `cachectl --pool ${pool} evict "$1"; echo ok`);
const scrape = (mark: string) =>
  python(
    "<city>",
    `import urllib.request as web\npage = web.urlopen("https://tides.example.com/" + sys.argv[1]).read().decode()\nprint(page.split("${mark}")[1])`,
  );
const install = (replicas: number): Sketch => {
  const [usage, files] = bash(
    "<app>",
    'chartctl stop "$1"; chartctl install "$1" "$(dirname "$0")/chart"; chartctl start "$1"',
  );
  return [usage, { ...files, "chart/values.yml": `${"note: filler\n".repeat(500)}replicas: ${replicas}\n` }];
};
const prune = (days: number): Sketch => [`KEEP=${days}\nsnapctl prune <volume> --older-than "$KEEP"`];
const onKiln = (...lines: string[]) => bash("<kiln>", lines.join("\n"));
const [VENT, FIRE, SEAL] = ["vent", "fire", "seal"].map((verb) => `kilnctl ${verb} "$1"`);
const book = (options: string) =>
  bash("<room>", `curl -sf -X POST ${options} "https://rooms.example.com/rooms/$1/bookings" -d '{"hours": 2}'`);
const carry = (from: string, to: string) =>
  bash("<source> <target>", `source=$1; target=$2\ncratectl carry --from "$${from}" --to "$${to}"`);

/** One line of a runbook, with either of two words for its "%". */
const LINES: [name: string, line: string, first: string, second: string, isSwept?: true][] = [
  ["a removed folder", "rm -rf /srv/<app>/%", "cache", "data", true],
  ["a value set by sed", "sudo sed -i 's/^workers.*/workers %/' /etc/<app>/main.conf", "4", "8", true],
  ["a line deleted by sed", "sed -i '/%/d' /etc/<app>/main.conf", "debug", "audit"],
  ["the age of files to delete", "find /var/log -name '*.old' -mtime +% -delete", "9", "1"],
  ["the size of files piped to rm", "find /srv/<app> -size +%M | xargs -r rm", "9", "1", true],
  ["where a folder is moved", "mv /srv/<app>/next /srv/<app>/%", "live", "old"],
  ["a key's mode", "chmod % /etc/<app>/key.pem", "600", "644"],
  ["a truncated size", "truncate -s % /srv/<app>/journal", "0", "1M"],
  ["whether tee appends", "echo <app> | sudo tee % /etc/proxy/allow.list", "-a", "", true],
  ["a redirection's file", "echo <app> > /etc/proxy/%.list", "allow", "deny", true],
  ["a folder that is made", "mkdir -p /data/<app>/%", "inbox", "outbox"],
  ["a removal at home", "rm -rf ~/.cache/%", "fonts", "thumbnails"],
  ["the kind of a git reset", "git -C /opt/<app> reset --% HEAD~1", "hard", "soft", true],
  ["the user of sudo", "sudo -u % svcctl migrate <app>", "alice", "bob", true],
  ["a variable before a command", "APP_ENV=% migratectl up <app>", "test", "live"],
  ["a key's curve", "openssl ecparam -name % -genkey -out <app>.pem", "prime256v1", "secp384r1", true],
  ["a branch's start", "git checkout -b <app> origin/%", "main", "next"],
  ["a value in .env", "echo SIZE=% > .env", "2", "8"],
  ["a signal", "kill -% $(pgrep <app>)", "HUP", "KILL", true],
];

/** Scripts whose commands read the same, and act on "shop" or on "blog". */
const TARGETS: [place: string, script: string, verdict: LabelledPair["verdict"]][] = [
  ["folder", 'cd /srv/%\nstackctl restart "$1"', "distinct"],
  ["variable", 'STACK_PROFILE=% stackctl restart "$1"', "distinct"],
  ["temporary file", 'f=$(mktemp); echo "kind: %" > "$f"; stackctl apply "$1" -f "$f"; rm "$f"', "distinct"],
  ["edited file", 'mkdir -p /etc/%; echo "$1" > /etc/%/allow.conf; stackctl reload', "distinct"],
];

export const STEPS: LabelledPair[] = [
  ...LINES.map(([name, line, first, second, isSwept]): LabelledPair => {
    const [a, b] = [first, second].map((word) => around(line.replace("%", word)));
    return { name: `runbooks that differ in ${name}`, a, b, verdict: "drift", isSwept };
  }),
  ...TARGETS.flatMap(([place, script, verdict]): LabelledPair[] => {
    const on = (target: string, lead = "") => bash("<name>", lead + script.replaceAll("%", target));
    return [
      { name: `one target, named only by the ${place}`, a: on("shop"), b: on("shop", "true\n"), verdict: "twin" },
      { name: `two targets, named only by the ${place}`, a: on("shop"), b: on("blog"), verdict, isSwept: true },
    ];
  }),
  {
    name: "a flag whose value has a slash, before or after an operand",
    a: around("forgectl close <app> --project shop/till"),
    b: around("forgectl close --project shop/till <app>"),
    verdict: "twin",
  },
  {
    name: "one operand with a slash, and two without",
    a: around("forgectl grant team/<app> write"),
    b: around("forgectl grant team <app> write"),
    verdict: "drift",
  },
  {
    name: "a resource's type and name, together or apart",
    a: around("kubectl create job once --from=cronjob/<app>\nkubectl delete --wait deploy/<app>"),
    b: around("kubectl create job --from cronjob/<app> once\nkubectl delete --wait deployment <app>"),
    verdict: "twin",
  },
  {
    name: "curl and urllib",
    a: subscribe('{"notify": True, "address": address}'),
    b: subscribeWithCurl("MAIL_TOKEN"),
    verdict: "twin",
    isSwept: true,
  },
  {
    name: "a refused request that curl takes for a success",
    a: subscribe('{"notify": True, "address": address}'),
    b: subscribeWithCurl("MAIL_TOKEN", "-s"),
    verdict: "drift",
    says: /only b ends as if all went well/,
  },
  {
    name: "another variable for the credential",
    a: subscribe('{"notify": True, "address": address}'),
    b: subscribeWithCurl("LIST_KEY"),
    verdict: "overlap",
    says: /only b connects to POST mail\.example\.com with .*LIST_KEY/,
  },
  {
    name: "a missing field in a request",
    a: subscribe('{"notify": True, "address": address}'),
    b: subscribe('{"address": address}'),
    verdict: "drift",
    says: /^only a passes notify=true to POST mail\.example\.com/,
  },
  {
    name: "a fenced runbook with a login, and a script that lacks a step",
    a: ["queuectl login\nqueuectl pause <queue> --drain &&\nqueuectl compact <queue> &&\nqueuectl resume <queue>"],
    b: node(
      "<queue>",
      `const run = (...args) => require("child_process").execFileSync("queuectl", args);
      run("pause", "--drain", process.argv[2]); run("resume", process.argv[2]);`,
    ),
    verdict: "drift",
    says: /^only a runs: queuectl compact \w+\n[^\n]*$/,
  },
  { name: "another fixed target", a: evict("sessions"), b: evict("images"), verdict: "distinct" },
  {
    name: "a target that can be chosen",
    a: bash("<key> [pool]", 'cachectl --pool "${2:-images}" evict "$1"'),
    b: evict("images"),
    verdict: "superset",
    isSwept: true,
  },
  {
    name: "two that both stop on a made-up reply",
    a: scrape("HIGH-WATER"),
    b: scrape("LOW-WATER"),
    verdict: "overlap",
    isSwept: true,
  },
  {
    name: "one removal on a server, from two languages",
    a: around("sudo rm -rf /srv/<app>/cache"),
    b: python(
      "<app>",
      `from subprocess import check_call
app = sys.argv[1]
check_call(["svcctl", "stop", app]); check_call(["rm", "-r", f"/srv/{app}/cache"]); check_call(["svcctl", "start", app])`,
    ),
    verdict: "twin",
    isSwept: true,
  },
  {
    name: "what is written to a folder that the sandbox lacks",
    a: around("echo open > /etc/proxy/mode"),
    b: around("echo shut > /etc/proxy/mode"),
    verdict: "overlap",
  },
  {
    name: "a setting at the top of a runbook",
    a: prune(30),
    b: prune(3),
    verdict: "drift",
    isSwept: true,
  },
  {
    name: "the end of a file in a shipped folder",
    a: install(1),
    b: install(3),
    verdict: "drift",
    says: /replicas: 1/,
    isSwept: true,
  },
  {
    name: "two changes in another order",
    a: onKiln(VENT, FIRE, SEAL),
    b: onKiln(FIRE, VENT, SEAL),
    verdict: "drift",
    says: /, before: kilnctl/,
  },
  {
    name: "two look-ups in another order",
    a: onKiln('kilnctl status "$1"', 'kilnctl logs "$1"', FIRE),
    b: onKiln('kilnctl logs "$1"', 'kilnctl status "$1"', FIRE),
    verdict: "twin",
  },
  {
    name: "a change that is made twice",
    a: onKiln(VENT, FIRE, FIRE),
    b: onKiln(VENT, FIRE),
    verdict: "drift",
    says: /only a runs again: kilnctl fire/,
  },
  {
    name: "a look-up that is made twice",
    a: onKiln(FIRE, 'kilnctl status "$1" > /dev/null', 'kilnctl status "$1"'),
    b: onKiln(FIRE, 'kilnctl status "$1"'),
    verdict: "twin",
  },
  {
    name: "a wait between two steps",
    a: onKiln(FIRE, "sleep 600", VENT),
    b: onKiln(FIRE, VENT),
    verdict: "drift",
    says: /only a waits: 600 s/,
  },
  {
    name: "a shorter wait",
    a: onKiln(FIRE, "sleep 600", VENT),
    b: onKiln(FIRE, "sleep 6", VENT),
    verdict: "drift",
    says: /only b waits: 6 s/,
  },
  {
    name: "one wait in two units",
    a: onKiln(FIRE, "sleep 600", VENT),
    b: onKiln(FIRE, "sleep 10m", VENT),
    verdict: "twin",
  },
  {
    name: "short and long flags",
    a: onKiln('kilnctl fire "$1" -y -t 900'),
    b: onKiln('kilnctl fire --temperature=900 --yes "$1"'),
    verdict: "twin",
  },
  {
    name: "arguments that are passed on the other way round",
    a: carry("source", "target"),
    b: carry("target", "source"),
    verdict: "drift",
    isSwept: true,
  },
  {
    name: "a header that asks for something",
    a: book('-H "If-None-Match: *"'),
    b: book(""),
    verdict: "drift",
    says: /only a passes if-none-match/,
  },
  { name: "a header that names the client", a: book('-H "User-Agent: desk/2"'), b: book(""), verdict: "twin" },
  {
    name: "a special case for one name",
    a: onKiln(VENT, FIRE, `[ "$1" = old-brick ] || ${SEAL}`),
    b: onKiln(VENT, FIRE, SEAL),
    verdict: "drift",
    says: /only b runs: kilnctl seal old-brick/,
  },

  {
    name: "a program that has become a subcommand",
    a: around("docker-compose up -d <app>"),
    b: around("docker compose up --detach <app>"),
    verdict: "twin",
  },
];
