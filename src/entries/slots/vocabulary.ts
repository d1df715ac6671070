import { memoize } from "../../base/memoize.js";
import type { ProbeKind } from "../../probes/probe.js";
import type { Hint } from "../signature.js";

const EXTENSIONS: Partial<Record<ProbeKind, string>> = {
  lines: "txt text lst list",
  json: "json geojson ipynb har",
  jsonl: "jsonl ndjson",
  csv: "csv",
  tsv: "tsv",
  dotenv: "env",
  ini: "ini cfg",
  toml: "toml",
  sql: "sql",
  diff: "diff patch",
  subtitles: "srt vtt",
  markdown: "md markdown mdx rst",
  html: "html htm xhtml vue",
  xml: "xml svg rss plist",
  yaml: "yaml yml",
  log: "log",
  code: "py js ts jsx tsx mjs sh go rs java rb php c cpp h css sol swift kt",
  image: "png jpg jpeg gif webp bmp tif tiff heic ico",
  pdf: "pdf",
  workbook: "xlsx xls xlsm ods",
  document: "docx doc odt",
  slides: "pptx ppt",
  media: "mp3 mp4 wav ogg m4a mov flac webm mkv avi aac opus",
  archive: "zip tar tar.gz tgz",
  gzip: "gz",
  sqlite: "db sqlite sqlite3",
};

const KIND_OF_EXTENSION = new Map(
  Object.entries(EXTENSIONS).flatMap(([kind, list]) => list.split(" ").map((end) => [`.${end}`, kind as ProbeKind])),
);

/** Files of a format that no probe has. */
const OTHER_EXTENSIONS = /^\.(conf|epub|eml|ics|bib|tex|pem|bin|dat|parquet)$/;

export function kindOfExtension(extension: string): ProbeKind | undefined {
  return KIND_OF_EXTENSION.get(extension.toLowerCase());
}

/** What a file's name says that it holds. */
export function kindOfFile(name: string): ProbeKind | undefined {
  return /requirements[\w-]*\.txt$/.test(name) ? "requirements" : kindOfExtension(extensionOf(name) ?? "");
}

/** The extension of a word that looks like a data file's name. */
export function extensionOf(word: string): string | undefined {
  if (/^[\dA-Z]+\.[A-Z]+$|^\w+:\/\/|@|\s.*\s.*\s/.test(word)) return undefined;
  const extension = /(?<=[^\s.])(\.tar\.gz|\.[A-Za-z]\w{0,7})$|(?<=^|\/)\.env(?=$|\.\w+$)/
    .exec(word)?.[0]
    .toLowerCase();
  return extension && (kindOfExtension(extension) || OTHER_EXTENSIONS.test(extension)) ? extension : undefined;
}

const value = (...kinds: ProbeKind[]): Hint => ({ role: "value", kinds });
const either = (...kinds: ProbeKind[]): Hint => ({ role: "either", kinds });
const file = (...kinds: ProbeKind[]): Hint => ({ role: "path", kinds });

/** Words that name a kind outright, wherever they stand. */
const KIND_NOUNS: [string, Hint][] = [
  ["zip tar archive tarball", file("archive")],
  ["gzip gz gzipped", file("gzip")],
  ["image png jpg jpeg", file("image")],
  ["pdf", file("pdf")],
  ["xlsx excel workbook", file("workbook")],
  ["docx", file("document")],
  ["pptx", file("slides")],
  ["sqlite", file("sqlite")],
  ["audio video mp3 mp4 wav", file("media")],
  ["git repository", either("git", "identifier")],
  ["directory folder", file("folder")],
  ["jsonl ndjson", file("jsonl")],
  ["json", either("json")],
  ["yaml yml", file("yaml")],
  ["xml", either("xml")],
  ["csv", file("csv")],
  ["tsv", file("tsv")],
  ["dotenv", file("dotenv")],
  ["ini", file("ini")],
  ["toml", file("toml")],
  ["sql", either("sql")],
  ["diff", either("diff")],
  ["subtitle srt vtt", either("subtitles")],
  ["requirementsfile", file("requirements")],
  ["cidr subnet netblock", value("cidr")],
  ["ip ipv4 ipv6", value("ip")],
  ["macaddress", value("mac")],
  ["domain fqdn", value("domain")],
  ["urlpath", value("url-path")],
  ["semver version", value("version")],
  ["colour color", value("colour")],
  ["timespan", value("duration")],
  ["timecode", value("timecode")],
  ["timeofday", value("time")],
  ["epoch", value("epoch")],
  ["timestamp", value("timestamp", "epoch")],
  ["datetime", value("timestamp", "date")],
  ["yearmonth", value("month")],
  ["date", value("date")],
  ["year", value("year")],
  ["uuid guid", value("uuid")],
  ["phone telephone msisdn", value("phone")],
  ["filesize", value("size")],
  ["roman numeral", value("roman")],
  ["base64 b64", value("base64")],
  ["hex hexadecimal", value("hex")],
  ["bitstring", value("binary")],
  ["urlencoded", value("percent-encoded")],
  ["isbn", value("isbn")],
  ["luhn imei", value("card")],
  ["iban", value("iban")],
  ["cron crontab", value("cron")],
  ["regex regexp", { role: "selector", kinds: ["regex"] }],
  ["glob", { role: "selector", kinds: ["glob"] }],
  ["coordinates coords latlon latlng", value("coordinates")],
  ["email", value("email")],
  ["url link", value("url")],
  ["int integer", value("count")],
  ["float numeric", value("number")],
  ["number", value("count", "number")],
];

/** Phrases that say what one of those words says. They are looked for in lower-case words with single spaces. */
const PHRASES: [RegExp, noun: string][] = Object.entries({
  jsonl: "json lines|newline delimited json",
  json: "jsondecode",
  tsv: "tab (separated|delimited)",
  dotenv: "env(ironment)? file",
  requirementsfile: "requirements (txt|file)",
  sqlite: "not a database",
  folder: "not ?a ?dir(ectory)?|enotdir",
  file: "file or directory",
  cidr: "cidr (block|range)|ipv[46] (or ipv6 )?network",
  ip: "ip(v[46])? addr(ess(es)?)?",
  macaddress: "mac addr(ess)?",
  email: "e ?mail addr(ess(es)?)?",
  domain: "domain name",
  urlpath: "url path",
  version: "version (number|string)",
  colour: "(hex )?colou?r( (code|hex))?|rrggbb",
  timestamp: "y{4} mm dd ?t? ?hh mm( ss)?",
  date: "y{4} mm dd|y m d|isoformat",
  yearmonth: "y{4} mm|year month",
  timecode: "hh? mm ss",
  timeofday: "hh mm|time of day",
  timespan: "(invalid|bad|not a) duration|duration string",
  filesize: "(invalid|bad|human readable) size",
  epoch: "(unix|epoch) (time(stamp)?|seconds)",
  phone: "(tele)?phone number",
  roman: "roman (numeral|number)",
  hex: "hex (string|number|digits)",
  base64: "base64 (string|text)",
  bitstring: "binary (digits|number|string)|bit string",
  urlencoded: "(percent|url) encoded( (text|string))?",
  luhn: "(credit )?card number|credit card",
  cron: "cron (expr(ession)?|schedule|string)",
  regex: "regular expression",
  integer: "whole number|positive",
}).map(([noun, phrase]) => [new RegExp(`\\b(${phrase})s?\\b`, "g"), noun]);

/** What the words in a name say. Plurals are folded before the look-up. */
const NOUNS: [string, Hint][] = [
  ...KIND_NOUNS,
  ["output out outfile outdir outpath dest dst destination save export 输出", { role: "output" }],
  ["file filename filepath infile path attachment artifact 文件 路径", file()],
  ["dir root workspace workdir cwd vault codebase 目录 文件夹", file("folder")],
  ["repo checkout 仓库", either("git", "identifier")],
  ["project", either("identifier", "folder")],
  ["input in source src target", either()],
  ["uri href endpoint website webpage webhook 链接 网址", value("url")],
  ["mail recipient sender cc bcc 邮箱", value("email")],
  ["since until deadline due birthday birthdate dob 日期", value("date")],
  ["expression expr formula equation 表达式", value("expression")],
  [
    `count n num limit max min top size page offset depth day hour minute seconds secs month years week timeout port width height
     length len retry replica index step seed interval duration ttl quality fps dpi age level worker qty quantity pid
     k precision indent decimal digit side line 数量 天数`,
    value("count"),
  ],
  [
    `amount price rate ratio threshold degree temperature temp celsius fahrenheit lat latitude lon lng longitude weight
     percent percentage score scale factor speed cost budget radius distance salary principal 金额 价格`,
    value("number"),
  ],
  [
    `text message msg title query q prompt question description desc subject summary note comment sentence phrase string
     str topic reason search keyword term caption headline idea goal task instruction draft answer
     文本 内容 标题 关键词 问题 消息 描述 提示词 主题`,
    value("text"),
  ],
  ["content body", value("text", "lines", "markdown")],
  [
    `id name slug user username handle account service app application cluster instance host hostname node namespace
     deployment pod container bucket database table tag label branch symbol ticker city location region team
     owner org channel group category queue zone package model agent session word server env environment
     address site code 名称 城市 用户 代码`,
    value("identifier"),
  ],
  ["column col field key pattern selector member jsonpath 列名 字段", { role: "selector" }],
  ["payload param", either("json")],
  ["config manifest spec schema", file("json", "yaml")],
  ["data", either("json", "csv")],
  ["markdown md readme", either("markdown")],
  ["html", either("html")],
  ["svg", either("xml")],
  ["log logfile", file("log")],
  ["snippet", either("code")],
  ["img photo picture screenshot logo 图片", file("image")],
  ["spreadsheet", file("workbook")],
  ["document doc 文档", file("markdown", "document", "pdf")],
  ["ppt presentation deck", file("slides")],
  ["media recording 视频 音频", file("media")],
  ["db", either("identifier", "sqlite")],
];

const HINT_OF_NOUN = new Map(NOUNS.flatMap(([nouns, hint]) => nouns.split(/\s+/).map((noun) => [noun, hint] as const)));
const CHINESE_NOUNS = new RegExp(
  [...HINT_OF_NOUN.keys()]
    .filter((noun) => /\p{Script=Han}/u.test(noun))
    .sort((a, b) => b.length - a.length)
    .join("|"),
  "g",
);

export const wordsOf = memoize((name): readonly string[] =>
  name
    .replace(/([a-z\d])([A-Z])/g, "$1 $2")
    .toLowerCase()
    .split(/[^\p{L}\p{N}]+/u)
    .filter(Boolean),
);

export function hintOfNoun(word: string): Hint | undefined {
  const forms = [word, word.replace(/\d+$/, ""), word.replace(/ies$/, "y"), word.replace(/(?<=..)s$/, "")];
  return forms.map((form) => HINT_OF_NOUN.get(form)).find(Boolean);
}

/** The hints of the words in a name or a sentence, in their order. */
export const hintsOfWords = memoize((text): readonly Hint[] => {
  if (/\b(source|python|js) code\b/i.test(wordsOf(text).join(" "))) return [either("code")];
  const spaced = wordsOf(text.replace(CHINESE_NOUNS, " $& ")).join(" ");
  const nouns = PHRASES.reduce((words, [phrase, noun]) => words.replace(phrase, noun), spaced).split(" ");
  return nouns.flatMap((word) => hintOfNoun(word) ?? []);
});

/** The kinds that a text names outright, as in "not a zip" or "invalid CIDR". The most particular come first. */
export function kindsNamedIn(text: string): ProbeKind[] {
  const hints = new Set(hintsOfWords(text));
  const kinds = KIND_NOUNS.flatMap(([, hint]) => (hints.has(hint) ? (hint.kinds ?? []) : []));
  return [...new Set(kinds)].filter((kind) => kind !== "identifier");
}

/** Whether a parameter of this name chooses what the script does. */
export function isCommandName(name: string): boolean {
  return /(^| )(cmd|command|subcommand|subcmd|sub|action|op|operation|verb|命令)( name)?$/.test(
    wordsOf(name).join(" "),
  );
}

const VERBS = new Set(
  `add analyze apply build check clean clear convert create decode delete deploy disable down enable encode export fetch
   find generate get import info init install list ls open pause read reload remove reset restart restore resume rm run
   save search send set show start status stop sync test up update validate write`.split(/\s+/),
);

/** Whether a word tells a script what to do, as opposed to what to do it to. */
export const isVerb = (word: string) => wordsOf(word).some((part) => VERBS.has(part));
