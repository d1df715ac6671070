import type { ProbeKind } from "../../probes/probe.js";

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
