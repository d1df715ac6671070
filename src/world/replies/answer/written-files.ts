import type { FileTree } from "../../../probes/probe.js";
import { flagValue } from "../../../syntax/command-words.js";
import { fileTypeOf, sampleFile } from "./samples.js";

const OUTPUT_FLAG =
  /^(?:-o|-O|--?out|--?output(?:[-_]?(?:file|path|document))?|--outfile|--dest(?:ination)?|--save(?:-to)?|--result-file|--write-media|--export-filename|--rdb|-sOutputFile|--print-to-pdf|--screenshot)$/;
/** For these, `-f` and `--file` name what is written. For most programs they name what is read. */
const DUMPS = /dump|backup|export|^ssh-keygen$/;
const WRITES_LAST_ARGUMENT = /^(?:ffmpeg|screencapture|get-object|screenshot)$/;
/** Programs and subcommands that take a source and then a destination. */
const COPIES =
  /^(?:convert|magick|sox|lame|qpdf|pdfunite|wkhtmlto\w+|weasyprint|ebook-convert|scp|rsync|cp|copyto|download)$/;
const LOCAL_FILE = /^(?![-@])[^:=%{}*\n]*[^/:=%{}*\n]\.[a-z]\w{0,7}$/i;

const SUBTITLES = `WEBVTT

00:00:01.000 --> 00:00:04.000
Welcome to the harbor.

00:00:04.000 --> 00:00:09.000
The ferry leaves at noon.
`;

/** The file that the real command would have left, so that the next step finds it. */
export function filesWrittenBy(words: string[]): FileTree {
  const [program = "", ...args] = words;
  if (program === "yt-dlp" || program === "youtube-dl") return downloadedVideo(args);
  const paths = args.filter((word) => !word.startsWith("-") && /\.[a-z]|[/:]/i.test(word));
  const target = [
    flagValue(args, OUTPUT_FLAG),
    DUMPS.test(program) ? flagValue(args, /^(?:-f|--file|--archive)$/) : undefined,
    words.some((word) => WRITES_LAST_ARGUMENT.test(word)) && args.at(-2) !== "-i" ? args.at(-1) : undefined,
    words.some((word) => COPIES.test(word)) && paths.length > 1 ? paths.at(-1) : undefined,
  ].find((name) => name !== undefined && name.length < 1000 && LOCAL_FILE.test(name));
  return target ? { [target]: sampleFile(fileTypeOf(target)).bytes } : {};
}

/** These name their files by a template, and add the extension themselves. */
function downloadedVideo(args: string[]): FileTree {
  const has = (flag: RegExp) => args.some((word) => flag.test(word));
  const template = flagValue(args, /^(?:-o|--output)$/) ?? "video";
  const stem = template.replace(/\.(?:%\(ext\)s|mp[34]|m4a|wav)$/, "").replace(/%\([^)]*\)[\d.]*\w/g, "sample");
  const files: FileTree = {};
  if (has(/^--write-(?:auto-)?subs?$/)) {
    const language = /^[\w-]+/.exec(flagValue(args, /^--sub-langs?$/) ?? "")?.[0] ?? "en";
    files[`${stem}.${language}.${has(/(?:^|=)srt\b/) ? "srt" : "vtt"}`] = Buffer.from(SUBTITLES);
  }
  if (
    stem !== "-" &&
    !has(/^(?:--skip-download|--simulate|--dump-.*|--print|--get-.*|--list-.*|--version|-[jJFgs])$/)
  ) {
    const extension = has(/^(?:-x|--extract-audio)$/) ? (flagValue(args, /^--audio-format$/) ?? "mp3") : "mp4";
    files[`${stem}.${extension}`] = sampleFile(".wav").bytes;
  }
  return files;
}
