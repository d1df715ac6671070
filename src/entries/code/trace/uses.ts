import { parse } from "unbash";
import type { ProbeKind } from "../../../probes/probe.js";
import { nodesOfType } from "../../shell-tree.js";
import type { Hint } from "../../signature.js";
import { joinArguments } from "./arguments.js";
import type { Findings } from "./findings.js";
import { runProgram } from "./programs.js";
import type { Tracer } from "./tracer.js";
import { elementOf, type Invocation, known, numberOf, sketchOf, textOf, type Value } from "./values.js";

// What a call into a library says of the value that it is given.

const file = (...kinds: ProbeKind[]): Hint => ({ role: "path", kinds });
const value = (...kinds: ProbeKind[]): Hint => ({ role: "value", kinds });

/** By the end of the callee's dotted path. The subject is the first argument, or the receiver of a method. */
const USES: [RegExp, Hint][] = [
  [/(^|\.)(ZipFile|is_zipfile|tarfile\.open|unpack_archive|AdmZip|adm-zip)$/, file("archive")],
  [/^gzip\.(open|GzipFile)$/, file("gzip")],
  [/^gzip\.decompress$|^zlib\.gunzip(Sync)?$/, { kinds: ["gzip"] }],
  [/ConfigParser\.read$/, file("ini")],
  [/dotenv_values$/, file("dotenv")],
  [/^(tomllib|tomli|toml)\.(loads?|parse)$/, { kinds: ["toml"] }],
  [/^ini\.parse$/, { kinds: ["ini"] }],
  [/^dotenv\.parse$/, { kinds: ["dotenv"] }],
  [/^sqlparse\.\w+$/, { kinds: ["sql"] }],
  [/^ipaddress\.(ip_network|ip_interface|IPv4Network)$/, value("cidr")],
  [/^ipaddress\.(ip_address|IPv4Address)$|inet_aton$|^net\.isIP(v4)?$/, value("ip")],
  [/^uuid\.UUID$/, value("uuid")],
  [/^semver\.\w+$|version\.(Version|parse)$/, value("version")],
  [/^phonenumbers\.parse$/, value("phone")],
  [/b64decode$|^atob$/, value("base64")],
  [/fromhex$|unhexlify$/, value("hex")],
  [/parse\.unquote(_plus)?$|^decodeURI(Component)?$/, value("percent-encoded")],
  [/fromtimestamp$/, value("epoch")],
  [/croniter$/, value("cron")],
  [/(Image\.open|imread|^sharp|loadImage|[jJ]imp\.read)$/, file("image")],
  [/(PdfReader|PdfFileReader|(pdfplumber|fitz|pymupdf|Pdf)\.open|convert_from_path)$/, file("pdf")],
  [/(load_workbook|read_excel|ExcelFile|xlsx\.readFile|open_workbook)$/i, file("workbook")],
  [/docx\.Document$/, file("document")],
  [/\.Presentation$/, file("slides")],
  [/(sqlite3\.connect|better-sqlite3|DatabaseSync)$/, file("sqlite")],
  [/(wave\.open|AudioSegment\.from_\w+|VideoCapture|VideoFileClip|librosa\.load)$/, file("media")],
  [/read_csv$/, file("csv")],
  [/(read_json|readJson(Sync)?)$/, file("json")],
  [/(ElementTree|etree|minidom)\.parse$/, file("xml")],
  [/(^|\.)(walk|listdir|scandir|iterdir|rglob|copytree|readdir(Sync)?|opendir(Sync)?)$|^\.glob$/, file("folder")],
  [/(^|\.)(is_?dir|chdir)$/, { role: "either", kinds: ["folder"] }],
  [/(^|\.)(exists(Sync)?|is_?file|l?stat(Sync)?|access(Sync)?|getsize)$/, { role: "either" }],
  [
    /(^|\.)(read_text|read_bytes|readFile(Sync)?|createReadStream|copy2|copyfile|copyFileSync|Bun\.file|readTextFile)$/,
    file(),
  ],
  [
    /(^|\.)(write_text|write_bytes|(write|append)File(Sync)?|createWriteStream|to_(csv|excel)|savefig|Bun\.write)$|^\.save$/,
    { role: "output" },
  ],
  [/(^|\.)(makedirs|mkdir(Sync)?|ensureDir(Sync)?)$/, { role: "output", kinds: ["folder"] }],
  [/^(json\.loads?|JSON\.parse)$/, value("json")],
  [/yaml\.(safe_)?(load(_all)?|parse)$/i, value("yaml")],
  [/^csv\.(reader|DictReader)$|papaparse\.parse$/, { kinds: ["csv"] }],
  [/(BeautifulSoup|cheerio\.load|JSDOM)$/, { kinds: ["html"] }],
  [/(ElementTree|etree)\.fromstring$/, { kinds: ["xml"] }],
  [/^(markdown\.markdown|marked(\.\w+)?)$/, { kinds: ["markdown"] }],
  [/^(eval|sympy\.sympify)$/, value("expression")],
  [/^ast\.parse$/, { kinds: ["code", "expression"] }],
  [/^(int|#int|(Number\.)?parseInt|BigInt|range)$/, value("count")],
  [/^(float|Number|(Number\.)?parseFloat|decimal\.Decimal)$/, value("number")],
  [/(fromisoformat|strptime|^Date|^Date\.parse|dateutil\.parser\.\w+)$/, value("date")],
  [
    /(^|\.)(URL|urlparse|urlsplit|urlopen|fetch|goto)$|^(requests|httpx|axios|https?)\.(get|head)$|request\.Request$/,
    value("url"),
  ],
  [/^(re\.compile|RegExp)$/, { role: "selector" }],
];

const NOTATIONS = new Map<string, ProbeKind>(
  Object.entries({ 2: "binary", 16: "hex", hex: "hex", base64: "base64" } as const),
);

/** Calls that hand back their subject, as far as its kind goes. */
const TRANSPARENT =
  /(^|\.)(str|String|Path|resolve|abspath|realpath(Sync)?|normpath|normalize|expanduser|absolute|strip|rstrip|lstrip|trim|lower|upper|to(Lower|Upper)Case|toString|decode|list|tuple|sorted|iter|Array\.from|Set|set|frozenset|freeze|vars|hideBin|int|#int|float|Number|parseInt|parseFloat|read|readlines|splitlines|StringIO|dedent|keys)$/;
const PROCESS =
  /^(subprocess\.\w+|os\.(system|popen)|asyncio\.create_subprocess_\w+|child_process\.\w+|execa(\.\w+)?|Bun\.spawn\w*|(\w+\.)?\$)$/;
const EXIT = /^((sys|os|process|Deno)\.)?(_?exit|quit)$/;
const SERVER = /(^|\.)(listen|serve_forever|uvicorn\.run|FastMCP|stdio_server|StdioServerTransport|run_polling|Flask)$/;

export function libraryCall(tracer: Tracer, call: Invocation): Value {
  const { found } = tracer;
  const { path, method, receiver, args } = call;
  const [first, second] = args;
  if (EXIT.test(path)) found.exits++;
  if (SERVER.test(path)) found.serves = true;
  if (/^(os\.(environ\.get|getenv)|Deno\.env\.get)$/.test(path))
    return variableOr(found, first, second ?? call.named.get("default"), args.length > 1);
  if (path === "len") return first?.is === "arguments" ? { is: "count" } : undefined;
  if (path === "getattr") return tracer.index(first, second);
  if (path === "enumerate")
    return first?.is === "arguments"
      ? {
          is: "list",
          items: [
            {
              is: "list",
              items: [
                { is: "cursor", ahead: 0 },
                { is: "word", from: Math.max(first.from, 0), ahead: 0, each: true },
              ],
            },
          ],
        }
      : undefined;
  if (path === "next")
    return first?.is === "arguments"
      ? found.context.flag
        ? { is: "word", from: first.from, ahead: 1 }
        : found.positional(Math.max(first.from, 0))
      : first;
  if (/^(os\.homedir|pathlib\.Path\.home)$/.test(path)) return known("~");
  if (/^(json\.loads?|JSON\.parse)$/.test(path) && first?.is === "stored") return first;
  if (path === "all") return first;
  if (path === "map") {
    tracer.apply(first, [elementOf(second)]);
    return second;
  }
  if (path === "yargs/helpers.hideBin") return { is: "arguments", from: 0 };
  if (path === "input" && args.length === 0) return found.stdin(false);
  if (path === "fileinput.input") return filesOrStdin(found, first ?? call.named.get("files"));
  if (/^(os\.getcwd|pathlib\.Path\.cwd|process\.cwd)$/.test(path)) {
    found.asksDirectory = true;
    return known(".");
  }
  if (path === "shutil.which" && textOf(first)) found.commands.add(textOf(first) ?? "");
  if (PROCESS.test(path)) return runProcess(tracer, call);
  if (method === "join" && textOf(receiver) !== undefined)
    return first?.is === "arguments" ? joinArguments(found, first) : first?.is === "input" ? first : undefined;
  if (method === "test" || /^re\.(full)?match$/.test(path))
    hintByPattern(found, sketchOf(method === "test" ? receiver : first), method === "test" ? first : second);
  if (/(^|\.)path\.(join|resolve)$/.test(path) && args.length > 1)
    return textOf(first) === "." && second?.is === "input" ? second : inside(found, first, args.slice(1));

  const isMethod =
    receiver?.is === "input" ||
    receiver?.is === "stored" ||
    (receiver?.is === "literal" && !/^(test|format|join)$/.test(method));
  const subject = isMethod ? receiver : first;
  if (/^(open|io\.open|codecs\.open|\.open|fs\.open(Sync)?)$/.test(path)) {
    const mode = textOf(call.named.get("mode") ?? (isMethod ? first : second)) ?? "r";
    return found.use(subject, /[wax]/.test(mode) ? { role: "output" } : file());
  }
  const hint =
    subject || found.asksDirectory
      ? (hintOfOptions(call) ?? USES.find(([pattern]) => pattern.test(path))?.[1])
      : undefined;
  if (!subject && found.asksDirectory && hint?.role === "path" && hint.kinds?.[0] === "folder")
    found.workFolder ??= "folder";
  const isWritten = hint?.role === "path" && /^[wax][bt]?(:\w+)?$/.test(textOf(second) ?? "");
  const result = hint && found.use(subject, isWritten ? { ...hint, role: "output" } : hint);
  if (isMethod && /^(starts|ends)[wW]ith$/.test(method)) {
    found.strings.add(textOf(first) ?? "");
    if (/^http/.test(textOf(first) ?? "")) found.hint(subject, { kinds: ["url"] });
  }
  if (
    receiver?.is === "input" &&
    receiver.key.place.at === "flag" &&
    /^(split|slice|substring|replace)$/.test(method) &&
    /=/.test(textOf(first) ?? "=")
  )
    return receiver;
  if (subject?.is === "input" && subject.form === "content" && /^(split|filter|map|join|on|buffer)$/.test(method)) {
    for (const arg of args) tracer.apply(arg, [subject]);
    return subject;
  }
  return TRANSPARENT.test(path) && !(subject?.is === "literal" && /int|float|Number|Case|lower|upper/.test(method))
    ? subject
    : result;
}

/** What a separator, a base or an encoding says of the subject. */
function hintOfOptions({ path, method, args: [first, second], named }: Invocation): Hint | undefined {
  const separator = method === "split" ? first : (named.get("delimiter") ?? named.get("sep"));
  if (/^(\t|\\t)$/.test(textOf(separator) ?? "") && /split|[rR]eader|read_csv/.test(path))
    return path.endsWith("read_csv") ? file("tsv") : { kinds: ["tsv"] };
  if (!/^(int|(Number\.)?parseInt|Buffer\.from)$/.test(path)) return undefined;
  const kind = NOTATIONS.get(String(numberOf(second) ?? textOf(second)));
  return kind && value(kind);
}

/** `fileinput` reads the files that the arguments name, or else standard input. */
function filesOrStdin(found: Findings, files: Value): Value {
  const named = found.inputOf(found.use(files?.is === "input" ? files : found.positional(0), file()));
  const piped = found.stdin();
  return named && { ...piped, owners: [named, piped].flatMap((input) => found.parametersOf(input)) };
}

/** A path built on `base`. */
export function inside(found: Findings, base: Value, rest: Value[]): Value {
  const input = found.inputOf(base);
  if (input) return input.form === "content" ? undefined : { ...input, form: "inside" };
  const parts = [base, ...rest].map(textOf);
  return parts.includes(undefined) ? undefined : known(parts.join("/"));
}

function variableOr(found: Findings, name: Value, fallback: Value, hasFallback: boolean): Value {
  const variable = textOf(name);
  if (!variable) return undefined;
  const input = found.variable(variable);
  if (hasFallback) noteDefault(found, input, fallback);
  return input;
}

/** An empty fallback only postpones a check. One that cannot be worked out still makes the input optional. */
export function noteDefault(found: Findings, value: Value, fallback: Value): void {
  const input = found.inputOf(value);
  if (!input || input.form) return;
  if (
    fallback?.is === "literal" &&
    (fallback.value === "" || typeof fallback.value === "boolean" || fallback.value === null)
  )
    return;
  if (fallback?.is === "input" && fallback.key.place.at === "env") found.note(input, { required: false });
  else
    found.note(
      input,
      fallback?.is === "literal"
        ? { required: false, default: `${fallback.value}`, takesValue: true }
        : { required: false, hasFallback: true },
    );
}

function hintByPattern(found: Findings, pattern: string, subject: Value): void {
  const plain = pattern.replaceAll("[0-9]", "\\d");
  if (plain.startsWith("^\\d{4}-")) found.hint(subject, value("date"));
  else if (/^\^?(\[1-9\])?\\d[+*]\$?$/.test(plain)) found.hint(subject, value("count"));
  else if (/^\^?https?\??:/.test(plain)) found.hint(subject, { kinds: ["url"] });
}

function runProcess(tracer: Tracer, { args, named }: Invocation): undefined {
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
