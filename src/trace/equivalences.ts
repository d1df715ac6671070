import parseDuration from "parse-duration";

/** Every reason for which two traces that differ still count as equal. A twin finding names those that it needed. */
export const EQUIVALENCES = {
  login: "logins and handshakes",
  setup: "version checks and installs",
  housekeeping: "logs and files of their own",
  lookUps: "the order or repetition of look-ups",
  removals: "the order of removals",
  pause: "pauses of under a second, or after the last step",
  spelling: "the order and spelling of flags",
  display: "flags that only choose how to print",
  client: "the client, and how it presents itself",
  defaults: "a setting that only one spells out",
  message: "the wording of a commit message",
  progress: "what they print about their steps",
  layout: "the layout and labels of the result",
  rounding: "the number of decimals",
  renaming: "their words for the same answer",
} as const;

export type Equivalence = keyof typeof EQUIVALENCES;

/** The parts of a call that an equivalence covers: by program, a pattern for the flag, header or variable. */
const ASIDES: [program: RegExp, name: RegExp, Equivalence][] = [
  [/^/, /^--(quiet|silent|verbose|no-color|color|no-pager|no-cli-pager|no-progress|no-headers)$/, "display"],
  [/^/, /^[A-Z_]*(PAGER|COLOR|_OUTPUT|_LOG|_IN_AUTOMATION)$/, "display"],
  [/^git$/, /^(-a?m|--message)$/, "message"],
  [
    /^[A-Z]+ /,
    /^(host|accept.*|content-.*|user-agent|connection|transfer-encoding|expect|sec-.*|referer|origin|pragma|cache-control|mcp-.*|x-(stainless-.*|request-id|requested-with))$/,
    "client",
  ],
];

export function asideOf(program: string, name: string): Equivalence | undefined {
  return ASIDES.find(([programs, names]) => programs.test(program) && names.test(name))?.[2];
}

/** A flag of one of these names, with one of these values, says how a command prints its answer. */
export const DISPLAY = { flag: /^--?(o|output|out|json|format)$/, value: /^(json|ya?ml|wide|text|table|tsv|name)$/ };

/** Other names of one thing, among a program's operands. */
const SYNONYMS: [program: RegExp, names: string][] = [
  [
    /^(kubectl|oc)$/,
    "deployment deploy deployments|namespace ns namespaces|pod po pods|service svc services|node no nodes",
  ],
  [
    /^(kubectl|oc)$/,
    "configmap cm configmaps|statefulset sts statefulsets|daemonset ds daemonsets|ingress ing ingresses",
  ],
  [/^(kubectl|oc)$/, "cronjob cj cronjobs|job jobs|secret secrets|event ev events|persistentvolumeclaim pvc"],
  [/^npm$/, "install i|uninstall rm"],
  [/^helm$/, "list ls|uninstall delete"],
];

const SYNONYM_ROWS = SYNONYMS.flatMap(([programs, rows]) =>
  rows.split("|").map((row) => ({ programs, names: row.split(" ") })),
);

export function usualName(program: string, name: string): string {
  return SYNONYM_ROWS.find(({ programs, names }) => names.includes(name) && programs.test(program))?.names[0] ?? name;
}

/** Programs that have become a subcommand of another. */
const RENAMED_PROGRAMS = new Map([["docker-compose", ["docker", "compose"]]]);

export function usualProgram(name: string): string[] {
  return RENAMED_PROGRAMS.get(name) ?? [name];
}

/** To these programs "deployment/web" is "deployment web", but for the value of these flags. Any other flag may be a switch. */
const TYPED_NAMES = { program: /^(kubectl|oc)$/, notAfter: /^--(from|for|image)$/ };

export function typeAndName(program: string, word: string, flag = ""): string[] {
  const isTyped = TYPED_NAMES.program.test(program) && !TYPED_NAMES.notAfter.test(flag);
  return (isTyped && /^([a-z]+)\/([^/\s]+)$/.exec(word)?.slice(1)) || [];
}

/** "1h30m" and "90m" are both "5400s". Any other text stays as it is. */
export function inSeconds(value: string): string {
  return /^(\d{1,9}(ms|[smhdw])){1,4}$/.test(value) ? `${parseDuration(value, "s")}s` : value;
}

/** To any other flag, "3m" may be a size. */
export const TAKES_TIME = /timeout|since|interval|duration|period|ttl/;

/** Short forms that no value can vouch for, or whose letter is not the initial. */
export const SHORT_FORMS: [program: RegExp, short: string, long: string][] = [
  [/^/, "-y", "--yes"],
  [/^/, "-f", "--force"],
  [/^/, "-r", "--recursive"],
  [/^/, "-R", "--recursive"],
  [/^/, "-a", "--all"],
  [/^/, "-l", "--selector"],
  [/^(kubectl|oc|helm)$/, "-A", "--all-namespaces"],
  [/^(kubectl|oc)$/, "-p", "--previous"],
  [/^(kubectl|oc)$/, "-w", "--watch"],
  [/^(kubectl|oc|docker|podman|journalctl)$/, "-f", "--follow"],
  [/^(docker|podman)$/, "-d", "--detach"],
  [/^(docker|podman)$/, "-v", "--volumes"],
  [/^helm$/, "-f", "--values"],
  [/^helm$/, "-i", "--install"],
  [/^git$/, "-d", "--delete"],
  [/^git$/, "-u", "--set-upstream"],
  [/^git$/, "-a", "--annotate"],
  [/^gh$/, "-s", "--squash"],
  [/^gh$/, "-r", "--rebase"],
  [/^gh$/, "-m", "--merge"],
  [/^gh$/, "-d", "--delete-branch"],
  [/^gh$/, "-d", "--draft"],
  [/^gh$/, "-f", "--fill"],
  [/^gh$/, "-p", "--prerelease"],
  [/^git$/, "-p", "--prune"],
  [/^git$/, "-t", "--tags"],
  [/^git$/, "-s", "--signoff"],
  [/^(docker|podman)$/, "-i", "--interactive"],
  [/^(docker|podman)$/, "-t", "--tty"],
  [/^npm$/, "-g", "--global"],
  [/^npm$/, "-D", "--save-dev"],
  [/^rsync$/, "-a", "--archive"],
  [/^rsync$/, "-z", "--compress"],
  [/^rsync$/, "-n", "--dry-run"],
  [/^az$/, "-g", "--resource-group"],
  [/^sed$/, "-i", "--in-place"],
  [/^journalctl$/, "-n", "--lines"],
  [/^pg_(dump|restore)$/, "-O", "--no-owner"],
];
