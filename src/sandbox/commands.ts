import { type FileNode, link } from "./nodes.js";
import { MACHINE_TOOLS } from "./pure-tools.js";
import { FILE_TOOLS } from "./treatment/files.js";

export const SHIMS = "/usr/lib/skilltwin";
/** Each job says what sh is: Bash itself, or the shim that lets its lines be traced. */
export const SH_LINK = "/run/skilltwin/sh";

/** The script in sandboxes/bin behind each name. The program that it may wrap is in /usr/libexec/real. */
const SHIMMED = {
  // Scripts call sed too often to start a shim each time. Its function, below, asks only before it edits a file.
  ask: [...FILE_TOOLS.filter((name) => name !== "sed"), "git", "openssl"],
  dated: ["ls", "stat"],
  make: ["make"],
  npx: ["npx", "bunx", "pnpx"],
  seeded: ["mktemp", "shuf", "curl"],
  sleep: ["sleep"],
  sudo: ["sudo"],
  terminal: ["tput", "clear", "nproc", "less", "more"],
  timeout: ["timeout"],
  tsx: ["tsx", "ts-node", "bun"],
  uuidgen: ["uuidgen"],
  uv: ["uv", "poetry"],
  which: ["which"],
};

/** Scripts written on macOS, where sh is Bash, lean on it; and only Bash can report an unknown command. */
const SYNONYMS = {
  bash: ["zsh"],
  python3: ["python", ...[8, 9, 10, 11, 12, 13, 14].map((minor) => `python3.${minor}`)],
  node: ["nodejs"],
  date: ["gdate"],
  sed: ["gsed"],
  grep: ["ggrep"],
  stat: ["gstat"],
  readlink: ["greadlink"],
};

/** Scripts and libraries try these and fall back on something else, which a stand-in's made-up answer would prevent. */
const ABSENT = "yq gtimeout md5 fd fdfind bat pigz pv fc-list ldconfig gcc cc ld objdump lsb_release".split(" ");

/** Found by absolute path, `env` and `xargs` too, which ask no one about an unknown name. */
const COMMON_SERVICES = `
  ansible ansible-playbook apt apt-get aws az brew cargo certbot chgrp chown claude codex consul crontab df dig docker
  docker-compose ffmpeg ffprobe free gcloud gh glab go gpg gsutil helm host ip iptables journalctl killall kubectl
  launchctl logger lsof mail mongo mongosh mount mysql mysqldump nc netstat nginx npm nslookup open openclaw
  osascript pandoc pg_dump pg_isready pg_restore pgrep ping pip pip3 pipx pkill pnpm podman ps psql reboot redis-cli rsync
  scp security sendmail service sftp shutdown ss ssh ssh-keygen su systemctl terraform tmux top uptime uvx vault
  xdg-open yarn
`
  .trim()
  .split(/\s+/);

/** Bash reads functions from its environment, even when it runs as sh. */
export const SHELL_FUNCTIONS = {
  "BASH_FUNC_command_not_found_handle%%": `() { if [[ -L /usr/bin/$1 || $1 != [A-Za-z_]*([A-Za-z0-9_.+-]) ]]; then echo "$0: $1: command not found" >&2; return 127; fi; exec ${SHIMS}/bin/stand-in "$@"; }`,
  "BASH_FUNC_command%%": `() { if [[ \${1-} == -[vV] ]]; then builtin command "$@" >/dev/null 2>&1 || ${SHIMS}/bin/provide "$@"; fi; builtin command "$@"; }`,
  "BASH_FUNC_type%%": `() { builtin type "$@" >/dev/null 2>&1 || ${SHIMS}/bin/provide "$@"; builtin type "$@"; }`,
  // A runbook starts in the folder of the service that it tends, which no sandbox has.
  "BASH_FUNC_cd%%": `() { [[ \${1-} == /* && ! -e $1 ]] && mkdir -p "$1" 2>/dev/null; builtin cd "$@"; }`,
  "BASH_FUNC_sed%%": `() { if [[ " $*" == *\\ -*([Enrsz-])i* ]]; then ${SHIMS}/bin/ask sed "$@"; else builtin command sed "$@"; fi; }`,
  // A signal to a process that is not here, and that the skill did not start, was meant for a service.
  "BASH_FUNC_kill%%": `() { builtin kill "$@" 2>/dev/null || { [[ \${1-} != -0 && -z \${!:-} ]] && ${SHIMS}/bin/stand-in kill "$@" >/dev/null; }; }`,
  "BASH_FUNC_hash%%": `() { ${SHIMS}/bin/provide "$@"; builtin hash "$@"; }`,
};

export function toolPath(name: string): string {
  const isWrapped = name === "node" || Object.values(SHIMMED).some((names) => names.includes(name));
  return isWrapped ? `/usr/libexec/real/${name}` : `/usr/bin/${name}`;
}

/** The links of /usr/bin, once the real tools are in it. A dangling link marks a name that must not be found. */
export function commandLinks(tools: Record<string, string>, commands: string[], hasTypeScript: boolean): FileNode[] {
  const targets = new Map<string, string>();
  const add = (names: readonly string[], target: string) => {
    for (const name of names) if (!targets.has(name)) targets.set(name, target);
  };
  add([...MACHINE_TOOLS.filter((name) => !tools[name] && name !== "make"), ...ABSENT], "/usr/absent");
  add(["node"], hasTypeScript ? `${SHIMS}/bin/node` : toolPath("node"));
  add(["sh"], SH_LINK);
  for (const [shim, names] of Object.entries(SHIMMED)) add(names, `${SHIMS}/bin/${shim}`);
  for (const [tool, names] of Object.entries(SYNONYMS)) add(names, tool);
  add([...COMMON_SERVICES, ...commands.filter((name) => /^\w[\w.+-]{0,99}$/.test(name))], `${SHIMS}/bin/stand-in`);
  return [...targets].map(([name, target]) => link(`/usr/bin/${name}`, target));
}

/** Stand-ins for the commands that a skill calls by an absolute path. */
export function placedCommands(commands: string[]): FileNode[] {
  return commands.filter((name) => /^(\/\w[\w.+-]*)+$/.test(name)).map((name) => link(name, `${SHIMS}/bin/stand-in`));
}
