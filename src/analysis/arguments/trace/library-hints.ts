import { memoize } from "../../../base/memoize.js";
import type { ProbeKind } from "../../../probes/probe.js";
import { file, type Hint, value } from "../hint.js";
import { type Invocation, numberOf, textOf } from "./values.js";

/** By the end of the callee's dotted path. */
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

const hintOfPath = memoize((path) => USES.find(([pattern]) => pattern.test(path))?.[1]);

/** What a call into a library says of the value that it is given. */
export const hintOfCall = (call: Invocation) => hintOfOptions(call) ?? hintOfPath(call.path);

/** What a separator, a base or an encoding says of the subject. */
function hintOfOptions({ path, method, args: [first, second], named }: Invocation): Hint | undefined {
  const separator = method === "split" ? first : (named.get("delimiter") ?? named.get("sep"));
  if (/^(\t|\\t)$/.test(textOf(separator) ?? "") && /split|[rR]eader|read_csv/.test(path))
    return path.endsWith("read_csv") ? file("tsv") : { kinds: ["tsv"] };
  if (!/^(int|(Number\.)?parseInt|Buffer\.from)$/.test(path)) return undefined;
  const kind = NOTATIONS.get(String(numberOf(second) ?? textOf(second)));
  return kind && value(kind);
}

/** What a regular expression says of the value that is tested with it. */
export function hintOfPattern(pattern: string): Hint | undefined {
  const plain = pattern.replaceAll("[0-9]", "\\d");
  if (plain.startsWith("^\\d{4}-")) return value("date");
  if (/^\^?(\[1-9\])?\\d[+*]\$?$/.test(plain)) return value("count");
  return /^\^?https?\??:/.test(plain) ? { kinds: ["url"] } : undefined;
}
