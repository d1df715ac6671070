import { leafFor } from "./leaf.js";
import { sampleFile } from "./samples.js";

type Output = string | ((match: RegExpExecArray) => string);

const sample = (type: string) => () => Buffer.from(sampleFile(type).bytes).toString();
const ADDRESS = String(leafFor("ip", {}));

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
  [/\bredis-cli\b.* (?:--scan|keys)\b/i, "sample:1\nsample:2"],
  [/\bredis-cli\b/, "OK"],
  [/\bpg_isready\b/, "localhost:5432 - accepting connections"],
  [/\bpg_is_in_recovery\b/i, "f"],
  [/\b(?:psql|mysql|mariadb|clickhouse-client|sqlcmd)\b.*\bselect\b/is, "1"],
  [/\b(?:pg_dump|pg_dumpall|mysqldump)\b(?!.* (?:-f|--file|--result-file)\b)/, "CREATE TABLE sample (id integer);"],
  [/^(?:kubectl|oc)\b.* can-i\b/, "yes"],
  [/^(?:kubectl|oc)\b.* current-context\b/, "production"],
  [/^(?:kubectl|oc)\b.* rollout status\b/, "successfully rolled out"],
  [/^(?:kubectl|oc)\b.* rollout history\b/, "REVISION  CHANGE-CAUSE\n1         <none>\n2         <none>"],
  [
    /^(?:kubectl|oc)\b(?=.* get (\w+)).* (?:-o ?|--output[ =])name\b/,
    ([, kind]) => `${kind}/sample-1\n${kind}/sample-2`,
  ],
  [
    /^(?:kubectl|oc)\b(?=.* get (\w+))(.* --no-headers)?/,
    ([, kind, bare]) => {
      const state = kind?.startsWith("no") ? "Ready" : "1/1   Running";
      return `${bare ? "" : "NAME       STATUS\n"}sample-1   ${state}\nsample-2   ${state}`;
    },
  ],
  [/^(?:kubectl|oc|docker|podman)\b.* logs\b|^journalctl\b/, sample(".log")],
  [
    /^(?:docker|podman)\b.* (?:ps|images|ls)\b.* (?:-a?q|--quiet)\b|^(?:docker|podman) (?:run .*-d\b|create\b)/,
    "3f2a9c1b7d4e",
  ],
  [/^(?:docker|podman|docker-compose)\b.* ps\b/, "NAME       STATUS\nsample-1   Up 2 hours (healthy)"],
  [/^(?:dig|host|nslookup|getent)\b/, ADDRESS],
  [/^(?:pgrep|pidof|lsof .*-t)\b/, "4242"],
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
  [/^gh (?:pr|issue|release|gist) create\b/, "https://github.example.com/sample/project/issues/42"],
  [/^aws\b.* s3 ls\b/, "2031-03-10 12:00:00       4096 sample-1\n2031-03-10 13:00:00       8192 sample-2"],
  [/ wait\b/, ""],
];

export function knownOutput(line: string): string | undefined {
  for (const [pattern, output] of OUTPUTS) {
    const match = pattern.exec(line);
    if (match) return typeof output === "string" ? output : output(match);
  }
  return undefined;
}
