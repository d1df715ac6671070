import type { FileTree } from "../../probes/probe.js";
import { fileTypeOf, sampleFile } from "./samples.js";
import { flagValue } from "./words.js";

const OUTPUT_FLAG =
  /^(?:-o|-O|--?out|--?output(?:[-_]?(?:file|path|document))?|--outfile|--dest(?:ination)?|--save(?:-to)?|--result-file|--write-media|--export-filename|--rdb|-sOutputFile|--print-to-pdf|--screenshot)$/;
/** For these, `-f` and `--file` name what is written. For most programs they name what is read. */
const DUMPS = /dump|backup|export|^ssh-keygen$/;
const WRITES_LAST_ARGUMENT =
  /^(?:ffmpeg|convert|magick|sox|lame|qpdf|pdfunite|wkhtmlto\w+|weasyprint|ebook-convert|screencapture|scp|rsync)$/;
const TRANSFER = /^(?:cp|copy|copyto|save|download|get-object|screenshot)$/;
const LOCAL_FILE = /^(?![-@])[^:=%{}*\n]*[^/:=%{}*\n]\.[a-z]\w{0,7}$/i;

/** The file that the real command would have left, so that the next step finds it. */
export function filesWrittenBy(words: string[]): FileTree {
  const [program = "", ...args] = words;
  const writesLast = WRITES_LAST_ARGUMENT.test(program) || args.slice(0, -1).some((word) => TRANSFER.test(word));
  const operands = args.filter(
    (word, index) => !word.startsWith("-") && (index === args.length - 1 || !args[index - 1]?.startsWith("--")),
  );
  const target = [
    flagValue(args, OUTPUT_FLAG),
    DUMPS.test(program) ? flagValue(args, /^(?:-f|--file|--archive)$/) : undefined,
    writesLast ? operands.at(-1) : undefined,
  ].find((name) => name !== undefined && name.length < 1000 && LOCAL_FILE.test(name));
  return target ? { [target]: sampleFile(fileTypeOf(target)).bytes } : {};
}
