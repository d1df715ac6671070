import path from "node:path";
import { type FileNode, link } from "./nodes.js";

/** What the sandbox must have ready, going by a plain search of the skill's text. */
interface SkillNeeds {
  ports: number[];
  /** Programs at the places where the author's machine had them. */
  programs: FileNode[];
  /** Names that the skill may import from itself, and that must not be taken by a library loaded ahead. */
  pythonModules: string[];
  /** The parts of Node that sandboxes/node/hooks.cjs has to patch. */
  nodePatches: string[];
  hasTypeScript: boolean;
}

const COMMON_PORTS = [80, 443, 3000, 5000, 8000, 8080, 8443, 9090, 9200, 11434];
const OTHER_BIN_FOLDERS = ["/opt/homebrew/bin", "/home/linuxbrew/.linuxbrew/bin", "/snap/bin"];
const MOST_PORTS = 64;
const LARGEST_TEXT = 2 ** 19;
const PORT = /(?:[\w}\]]:|port\W{1,8})(\d{2,5})\b/gi;
const SHEBANG = /^#! ?(\/[\w./@+-]+\/(python[\d.]*|node|bash|zsh|env))\s/;
const NODE_PATCHES = {
  crypto: /crypto|uuid|nanoid/,
  child_process: /child_process|execa/,
  "timers/promises": /timers\/promises/,
  AbortSignal: /AbortSignal/,
  fetch: /\bfetch\b/,
  mkdtemp: /mkdtemp/,
  stat: /\.(m|c|birth)time/,
  performance: /performance\.now/,
};

export function findNeeds(skill: FileNode[]): SkillNeeds {
  const own = skill.filter(([file]) => !file.includes("/node_modules/"));
  const texts = own
    .filter(
      ([file, kind, data]) => data.length < LARGEST_TEXT && (kind === "x" || /\.(md|json|ya?ml|toml)$/.test(file)),
    )
    .map(([, , data]) => Buffer.from(data).toString("latin1"));
  const ports = texts.flatMap((text) => [...text.matchAll(PORT)].map((match) => Number(match[1])));
  const plausible = ports.filter((port) => port >= 80 && port < 2 ** 16);
  const shebangs = texts.map((text) => SHEBANG.exec(text)).filter((match) => match !== null);
  return {
    ports: [...new Set([...COMMON_PORTS, ...plausible])].slice(0, MOST_PORTS),
    programs: [
      ...shebangs.map(([, place = "", name]) => link(place, `/usr/bin/${name}`)),
      ...OTHER_BIN_FOLDERS.filter((bin) => texts.some((text) => text.includes(bin))).map((bin) =>
        link(bin, "/usr/bin"),
      ),
    ],
    pythonModules: pythonModules(own.map(([file]) => file)),
    hasTypeScript: own.some(([file]) => /\.[cm]?ts$/.test(file)),
    nodePatches: Object.entries(NODE_PATCHES)
      .filter(([, pattern]) => texts.some((text) => pattern.test(text)))
      .map(([name]) => name),
  };
}

function pythonModules(files: string[]): string[] {
  const names = files
    .filter((file) => file.endsWith(".py"))
    .map((file) => path.basename(file.replace(/(\/__init__)?\.py$/, "")));
  return [...new Set(names)];
}
