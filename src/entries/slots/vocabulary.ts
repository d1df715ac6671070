import type { ProbeKind } from "../../probes/probe.js";
import type { Hint } from "../signature.js";

const EXTENSIONS: Partial<Record<ProbeKind, string>> = {
  lines: "txt text lst list",
  json: "json jsonl ndjson geojson ipynb har",
  csv: "csv tsv",
  markdown: "md markdown mdx rst",
  html: "html htm xhtml vue",
  xml: "xml svg rss plist",
  yaml: "yaml yml",
  log: "log",
  code: "py js ts jsx tsx mjs sh go rs java rb php c cpp h css sql sol swift kt",
  image: "png jpg jpeg gif webp bmp tif tiff heic ico",
  pdf: "pdf",
  workbook: "xlsx xls xlsm ods",
  document: "docx doc odt",
  slides: "pptx ppt",
  media: "mp3 mp4 wav ogg m4a mov flac webm mkv avi aac opus",
  archive: "zip tar gz tgz",
  sqlite: "db sqlite sqlite3",
};

const KIND_OF_EXTENSION = new Map(
  Object.entries(EXTENSIONS).flatMap(([kind, list]) => list.split(" ").map((end) => [`.${end}`, kind as ProbeKind])),
);

/** Files of a format that no probe has. */
const OTHER_EXTENSIONS = /^\.(toml|ini|cfg|conf|env|srt|vtt|epub|eml|ics|bib|tex|pem|bin|dat|parquet|patch|diff)$/;

export function kindOfExtension(extension: string): ProbeKind | undefined {
  return KIND_OF_EXTENSION.get(extension.toLowerCase());
}

/** The extension of a word that looks like a data file's name. */
export function extensionOf(word: string): string | undefined {
  if (/^[\dA-Z]+\.[A-Z]+$|^\w+:\/\/|@|\s.*\s.*\s/.test(word)) return undefined;
  const extension = /[^\s.](\.[A-Za-z]\w{0,7})$/.exec(word)?.[1]?.toLowerCase();
  return extension && (kindOfExtension(extension) || OTHER_EXTENSIONS.test(extension)) ? extension : undefined;
}

const value = (...kinds: ProbeKind[]): Hint => ({ role: "value", kinds });
const either = (...kinds: ProbeKind[]): Hint => ({ role: "either", kinds });
const file = (...kinds: ProbeKind[]): Hint => ({ role: "path", kinds });

/** What the words in a name say. Plurals are folded before the look-up. */
const NOUNS: [string, Hint][] = [
  ["output out outfile outdir outpath dest dst destination save export 输出", { role: "output" }],
  ["file filename filepath infile path attachment artifact 文件 路径", file()],
  ["dir directory folder root workspace workdir cwd vault codebase 目录 文件夹", file("folder")],
  ["repo repository checkout 仓库", either("git", "identifier")],
  ["project", either("identifier", "folder")],
  ["input in source src target", either()],
  ["url uri link href endpoint website webpage webhook 链接 网址", value("url")],
  ["email mail recipient sender cc bcc 邮箱", value("email")],
  ["date since until deadline due birthday birthdate dob datetime timestamp 日期", value("date")],
  ["expression expr formula equation 表达式", value("expression")],
  [
    `count n num limit max min top size page offset depth day hour minute second month year week timeout port width height
     length len retry replica index step seed interval duration ttl quality fps dpi age level worker qty quantity pid
     k precision indent decimal digit side line 数量 天数`,
    value("count"),
  ],
  ["number", value("count", "number")],
  [
    `amount price rate ratio threshold degree temperature temp celsius fahrenheit lat latitude lon lng longitude weight
     percent percentage score scale factor speed cost budget radius distance salary principal float 金额 价格`,
    value("number"),
  ],
  ["int integer", value("count")],
  [
    `text message msg title query q prompt question description desc subject summary note comment sentence phrase string
     str topic reason search keyword term caption headline idea goal task instruction draft answer
     文本 内容 标题 关键词 问题 消息 描述 提示词 主题`,
    value("text"),
  ],
  ["content body", value("text", "lines", "markdown")],
  [
    `id name slug user username handle account service app application cluster instance host hostname domain node namespace
     deployment pod container bucket database table tag label branch version symbol ticker city location region team
     owner org channel group category queue zone package model agent session uuid word server env environment ip
     address site code 名称 城市 用户 代码`,
    value("identifier"),
  ],
  ["column col field key pattern regex selector member jsonpath 列名 字段", { role: "selector" }],
  ["json payload param", either("json")],
  ["config manifest spec schema", file("json", "yaml")],
  ["data", either("json", "csv")],
  ["csv tsv", file("csv")],
  ["markdown md readme", either("markdown")],
  ["html", either("html")],
  ["xml svg", either("xml")],
  ["yaml yml", file("yaml")],
  ["log logfile", file("log")],
  ["snippet", either("code")],
  ["image img photo picture png jpg screenshot logo 图片", file("image")],
  ["pdf", file("pdf")],
  ["xlsx excel workbook spreadsheet", file("workbook")],
  ["docx", file("document")],
  ["document doc 文档", file("markdown", "document", "pdf")],
  ["pptx ppt presentation deck", file("slides")],
  ["audio video media mp3 mp4 wav recording 视频 音频", file("media")],
  ["zip archive tarball", file("archive")],
  ["sqlite", file("sqlite")],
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

export function wordsOf(name: string): string[] {
  return name
    .replace(/([a-z\d])([A-Z])/g, "$1 $2")
    .toLowerCase()
    .split(/[^\p{L}\p{N}]+/u)
    .filter(Boolean);
}

export function hintOfNoun(word: string): Hint | undefined {
  const forms = [word, word.replace(/\d+$/, ""), word.replace(/ies$/, "y"), word.replace(/(?<=..)s$/, "")];
  return forms.map((form) => HINT_OF_NOUN.get(form)).find(Boolean);
}

/** The hints of the words in a name or a sentence, in their order. */
export function hintsOfWords(text: string): Hint[] {
  if (/\b(source|python|js) code\b/i.test(wordsOf(text).join(" "))) return [either("code")];
  return wordsOf(text.replace(CHINESE_NOUNS, " $& ")).flatMap((word) => hintOfNoun(word) ?? []);
}

/** Whether a parameter of this name chooses what the script does. */
export function isCommandName(name: string): boolean {
  return /(^| )(cmd|command|subcommand|subcmd|sub|action|op|operation|verb|命令)( name)?$/.test(
    wordsOf(name).join(" "),
  );
}
