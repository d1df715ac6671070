import { leafFor, type Slant, seedFor } from "./leaf.js";
import { sampleFile } from "./samples.js";

type Output = string | ((match: RegExpExecArray, slant: Slant) => string);

const sample = (type: string) => () => Buffer.from(sampleFile(type).bytes).toString();
/** The usual id, unless ids are to depend on what was asked. */
const id = (usual: number, slant: Slant, position = 0) => (slant.salt ? seedFor("id", position, slant) : usual);
const twoLines = (slant: Slant, line: (id: number, position: number) => string) =>
  [0, 1].map((position) => line(id(position + 1, slant, position), position)).join("\n");

/** What common programs print when all is well, by a pattern over the words of the call. The first that fits wins. */
const OUTPUTS: [RegExp, Output][] = [
  [/^(\S+) (?:--version|-version|-V|-v|version)$/, ([, program]) => `${program} 24.4.2`],
  [/\bsystemctl\b.* is-(?:system-running)\b/, "running"],
  [/\bsystemctl\b.* is-(active|enabled)\b/, ([, state]) => state as string],
  [/\bsystemctl\b.* status\b|\bservice \S+ status\b/, "Loaded: loaded\nActive: active (running)"],
  [/^(?:systemctl|service|launchctl)\b(?!.* (?:list|show))/, ""],
  [/\bredis-cli\b.* ping$/i, "PONG"],
  [/\bredis-cli\b.* info\b/i, "role:master\nconnected_slaves:1\nconnected_clients:2\nused_memory:1048576\nloading:0"],
  [/\bredis-cli\b.* (?:dbsize|lastsave|llen|scard|zcard|exists|del|unlink|incr|ttl)\b/i, "1"],
  [/\bredis-cli\b.* (?:--scan|keys)\b/i, (_, slant) => twoLines(slant, (id) => `sample:${id}`)],
  [/\bredis-cli\b/, "OK"],
  [/\bpg_isready\b/, "localhost:5432 - accepting connections"],
  [/\bpg_is_in_recovery\b/i, "f"],
  [
    /\b(?:psql|mysql|mariadb|clickhouse-client|sqlcmd)\b.*\bselect\b(\s+count\b)?/is,
    ([, count], slant) => String(count ? 1 : id(1, slant)),
  ],
  [/\b(?:pg_dump|pg_dumpall|mysqldump)\b(?!.* (?:-f|--file|--result-file)\b)/, "CREATE TABLE sample (id integer);"],
  [/^(?:kubectl|oc)\b.* can-i\b/, "yes"],
  [/^(?:kubectl|oc)\b.* current-context\b/, "production"],
  [/^(?:kubectl|oc)\b.* rollout status\b/, "successfully rolled out"],
  [/^(?:kubectl|oc)\b.* rollout history\b/, "REVISION  CHANGE-CAUSE\n1         <none>\n2         <none>"],
  [
    /^(?:kubectl|oc)\b(?=.* get (\w+)).* (?:-o ?|--output[ =])name\b/,
    ([, kind], slant) => twoLines(slant, (id) => `${kind}/sample-${id}`),
  ],
  [
    /^(?:kubectl|oc)\b(?=.* get (\w+))(.* --no-headers)?/,
    ([, kind, bare], slant) => {
      const state = kind?.startsWith("no") ? "Ready" : "1/1   Running";
      return (bare ? "" : "NAME       STATUS\n") + twoLines(slant, (id) => `sample-${id}   ${state}`);
    },
  ],
  [/^(?:kubectl|oc|docker|podman)\b.* logs\b|^journalctl\b/, sample(".log")],
  [
    /^(?:docker|podman)\b.* (?:ps|images|ls)\b.* (?:-a?q|--quiet)\b|^(?:docker|podman) (?:run .*-d\b|create\b)/,
    (_, slant) => `3f2a9c1b${id(7045, slant)}`,
  ],
  [/^(?:docker|podman|docker-compose)\b.* ps\b/, "NAME       STATUS\nsample-1   Up 2 hours (healthy)"],
  [/^(?:dig|host|nslookup|getent)\b/, (_, slant) => String(leafFor("ip", {}, slant))],
  [/^(?:pgrep|pidof|lsof .*-t)\b/, (_, slant) => String(id(4242, slant))],
  [/^ping\b/, "1 packets transmitted, 1 received, 0% packet loss\nrtt min/avg/max/mdev = 1.0/2.0/3.0/0.5 ms"],
  [
    /^(?:ssh .* )?df\b/,
    "Filesystem 1K-blocks Used Available Use% Mounted on\n/dev/sda1 100000000 42000000 58000000 42% /",
  ],
  [
    /^(?:ssh .* )?free\b/,
    "total used free shared buff/cache available\nMem: 16000 6000 8000 100 2000 9000\nSwap: 2000 0 2000",
  ],
  [/^(?:ssh .* )?uptime\b/, "12:00:00 up 3 days, 2 users, load average: 0.42, 0.35, 0.30"],
  [
    /^ps\b/,
    "USER PID %CPU %MEM VSZ RSS TTY STAT START TIME COMMAND\nuser 4242 1.5 0.5 9000 4000 ? S 12:00 0:01 sample",
  ],
  [/^crontab -l$/, "0 3 * * * /usr/local/bin/sample"],
  [/^ffprobe\b(?!.*json)/, "12.5"],
  [/^(?:pbpaste|xclip .*-o|tesseract)\b/, sample(".txt")],
  [
    /^gh (?:pr|issue|release|gist) create\b/,
    (_, slant) => `https://github.example.com/sample/project/issues/${id(42, slant)}`,
  ],
  [
    /^aws\b.* s3 ls\b/,
    (_, slant) => twoLines(slant, (id, at) => `2031-03-10 ${12 + at}:00:00       ${4096 * (at + 1)} sample-${id}`),
  ],
  [/ wait\b/, ""],
];

export function knownOutput(line: string, slant: Slant): string | undefined {
  for (const [pattern, output] of OUTPUTS) {
    const match = pattern.exec(line);
    if (match) return typeof output === "string" ? output : output(match, slant);
  }
  return undefined;
}
