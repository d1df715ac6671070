import path from "node:path";
import { parse } from "unbash";
import type { ProbeKind } from "../../../probes/probe.js";
import { nodesOfType, programOf } from "../../../syntax/shell-tree.js";
import { file, type Hint } from "../hint.js";
import { type Stored, storedAt } from "./home-files.js";
import type { Tracer } from "./tracer.js";
import { type Invocation, known, sketchOf, textOf, type Value } from "./values.js";

// What a command line says of the values in it.

/** Programs whose operands are files, after so many that are not. They read standard input when given none. */
const FILTERS: [RegExp, skipped: number, ...kinds: ProbeKind[]][] = [
  [
    /^(cat|head|tail|wc|sort|uniq|cut|tac|nl|rev|paste|base64|od|xxd|hexdump|cksum|md5sum|shasum|sha\d+sum|iconv|fold|column)$/,
    0,
  ],
  [/^(awk|gawk|sed|grep|egrep)$/, 1],
  [/^jq$/, 1, "json"],
  [/^yq$/, 1, "yaml"],
  [/^tr$/, 2],
];
/** How many words follow an option of theirs. */
const OPTION_VALUES: [RegExp, number][] = [
  [/^jq --(arg|argjson|slurpfile|rawfile)$/, 2],
  [
    /^((head|tail) -[nc]|g?awk -[vF]|(cut|paste) -[dfc]|sort -[kto]|grep -[ABCm]|shasum -a|base64 -w|iconv -[ft]|column -s|fold -w|od -[AtNj]|xxd -[lsc])$/,
    1,
  ],
];

/** What other programs take their first operand for. */
const OPERANDS: [RegExp, Hint][] = [
  [/^(find|du|tree|ls)$/, { role: "path", kinds: ["folder"] }],
  [/^(cd|pushd)$/, { role: "path", kinds: ["folder"] }],
  [/^#test-d$/, { role: "either", kinds: ["folder"] }],
  [/^#test-[fers]$/, { role: "either" }],
  [/^(stat|file|cp|diff|gzip)$/, { role: "path" }],
  [/^(zcat|gunzip|gzcat)$/, { role: "path", kinds: ["gzip"] }],
  [/^(dig|nslookup|whois)$/, { role: "value", kinds: ["domain"] }],
  [/^(unzip|zipinfo)$/, { role: "path", kinds: ["archive"] }],
  [/^(pdf\w+|qpdf)$/, { role: "path", kinds: ["pdf"] }],
  [/^(ffprobe|whisper|sox)$/, { role: "path", kinds: ["media"] }],
  [/^(identify|convert|magick|tesseract|exiftool|sips)$/, { role: "path", kinds: ["image"] }],
  [/^sqlite3$/, { role: "path", kinds: ["sqlite"] }],
  [/^xmllint$/, { role: "path", kinds: ["xml"] }],
  [/^mkdir$/, { role: "output", kinds: ["folder"] }],
  [/^(tee|#write)$/, { role: "output" }],
  [/^(#int|seq|sleep)$/, { role: "value", kinds: ["count"] }],
];

/** What the word after an option is. */
const OPTIONS: [RegExp, Hint][] = [
  [/^git -C$/, { role: "path", kinds: ["git"] }],
  [/^ffmpeg -i$/, { role: "path", kinds: ["media"] }],
  [/^date (-d|--date)$/, { role: "value", kinds: ["date"] }],
  [/^(head|tail) -n$/, { role: "value", kinds: ["count"] }],
  [/^tar -?[^c\s]*[xt]\w*f$/, { role: "path", kinds: ["archive"] }],
  [/^(curl (-o|--output)|wget -O)$/, { role: "output" }],
];

/** Follows a command, and gives what it prints when that is an input or its content. `piped` is what it is fed. */
export function runProgram(tracer: Tracer, words: Value[], cwd?: Value, piped?: Value): Value {
  const { found } = tracer;
  const texts = words.map((word) => sketchOf(word));
  const own = texts.findIndex((text) => tracer.library.scriptNamed(path.posix.basename(text)));
  if (own >= 0 && own < 4 && !/^(echo|printf|cat|cp|chmod|#|basename|ls|rm|log|pgrep|pkill)/.test(texts[0] ?? "")) {
    if (!texts[own]?.includes("\0")) found.paths.add(texts[own] ?? "");
    return tracer.runScript(
      path.posix.basename(texts[own] ?? ""),
      words.slice(own + 1),
      /^(source|\.)$/.test(texts[0] ?? ""),
    );
  }
  const external = programOf(texts);
  if (external) found.commands.add(external);
  const at = external ? texts.findIndex((text) => text.endsWith(external)) : 0;
  const program = external ?? texts[0] ?? "";
  const operands: Value[] = [];
  for (let index = at + 1; index < words.length; index++) {
    const option = `${program} ${texts[index]}`;
    const hint = OPTIONS.find(([pattern]) => pattern.test(option))?.[1];
    if (hint) found.use(words[index + 1], hint);
    if (/^-./.test(texts[index] ?? "")) index += OPTION_VALUES.find(([pattern]) => pattern.test(option))?.[1] ?? 0;
    else operands.push(words[index]);
  }
  const [first] = operands;
  if (program === "git" && !texts.includes("-C") && !/^(clone|config|init|ls-remote)$/.test(textOf(first) ?? "")) {
    const directory = cwd ?? found.directory;
    if (directory?.is === "input") found.hint(directory, { role: "path", kinds: ["git"] });
    else if (!cwd) found.workFolder = "git";
  }
  if (program === "cd") found.directory = first;
  if (/^(echo|printf)$/.test(program)) return operands.length <= 2 ? operands.at(-1) : undefined;
  if (program === "pwd") return found.directory;

  const [, skipped, ...kinds] = FILTERS.find(([pattern]) => pattern.test(program)) ?? [];
  if (skipped === undefined) {
    const hint = OPERANDS.find(([pattern]) => pattern.test(program))?.[1];
    if (hint) found.use(first, hint);
    return program === "#int" ? first : undefined;
  }
  return runFilter(tracer, { program, texts, operands, skipped, kinds }, piped);
}

interface Filter {
  program: string;
  texts: string[];
  operands: Value[];
  /** How many operands come before the files. */
  skipped: number;
  kinds: ProbeKind[];
}

/** A program that reads the files it is given, or else its standard input. */
function runFilter(tracer: Tracer, { program, texts, operands, skipped, kinds }: Filter, piped: Value): Value {
  const { found } = tracer;
  const [first] = operands;
  const files = operands.slice(skipped).filter((operand) => textOf(operand) !== "-");
  const contents = files.map((operand) =>
    found.use(operand?.is === "arguments" ? found.rest(operand.from) : operand, { role: "path", kinds }),
  );
  const [content = piped] = contents;
  if (program === "jq" && content?.is === "stored") {
    const keys =
      /^(\.\w+)+/
        .exec(textOf(first) ?? "")?.[0]
        .split(".")
        .slice(1) ?? [];
    keys.reduce<Stored | undefined>((stored, key) => stored && storedAt(stored, key), content);
  }
  if (files.length > 0) return program === "cat" ? contents[0] : undefined;
  if (
    operands.length < skipped ||
    texts.some((text) => /^(-\w*n\w*|--null-input)$/.test(text) && program === "jq") ||
    texts.some((text) => /^BEGIN/.test(text.trim()) && !/\}\s*[^\s}]/.test(text))
  )
    return undefined;
  const source = found.context.fed || !tracer.isInShell ? piped : found.stdin();
  if (kinds.length > 0) found.hint(source, { role: "value", kinds });
  return /^(cat|tr)$/.test(program) ? source : undefined;
}

/** A command that Python or JavaScript starts, from a list of words or from a line of shell. */
export function runProcess(tracer: Tracer, { args, named }: Invocation): undefined {
  const [first, second] = args;
  const cwd = named.get("cwd");
  tracer.found.hint(cwd, file("folder"));
  if (first?.is === "list" || second?.is === "list") {
    runProgram(
      tracer,
      first?.is === "list" ? first.items : [first, ...(second?.is === "list" ? second.items : [])],
      cwd,
    );
    return;
  }
  const holes = first?.is === "template" ? first.parts.filter((part) => part?.is !== "literal") : [];
  let count = 0;
  const line = sketchOf(first).replaceAll("\0", () => `%${count++}%`);
  for (const { name, args: words } of nodesOfType(parse(line.slice(0, 2000)), "Command")) {
    const values = [name?.value ?? "", ...words.map((word) => (word.type === "Word" ? word.value : word.text))];
    runProgram(
      tracer,
      values.map((word) => (/^%\d+%$/.test(word) ? holes[Number(word.slice(1, -1))] : known(word))),
      cwd,
    );
  }
}
