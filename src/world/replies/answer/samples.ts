import path from "node:path";
import { generateProbes } from "../../../probes/generate.js";
import type { ProbeKind } from "../../../probes/probe.js";

export interface Sample {
  mediaType: string;
  bytes: Uint8Array;
}

const OFFICE = "application/vnd.openxmlformats-officedocument";

/** By extension: the media type, and the kind and name of the probes that are such files. */
const FILE_TYPES: Record<string, [mediaType: string, kind: ProbeKind, name?: string]> = {
  ".txt": ["text/plain; charset=utf-8", "lines", "prose"],
  ".html": ["text/html; charset=utf-8", "html", "article"],
  ".md": ["text/markdown; charset=utf-8", "markdown"],
  ".csv": ["text/csv; charset=utf-8", "csv"],
  ".json": ["application/json", "json", "flat"],
  ".yaml": ["application/yaml", "yaml"],
  ".xml": ["application/rss+xml; charset=utf-8", "xml", "feed"],
  ".log": ["text/plain; charset=utf-8", "log", "application"],
  ".png": ["image/png", "image"],
  ".jpg": ["image/jpeg", "image", "jpeg"],
  ".gif": ["image/gif", "image", "gif"],
  ".pdf": ["application/pdf", "pdf"],
  ".xlsx": [`${OFFICE}.spreadsheetml.sheet`, "workbook"],
  ".docx": [`${OFFICE}.wordprocessingml.document`, "document"],
  ".pptx": [`${OFFICE}.presentationml.presentation`, "slides"],
  ".zip": ["application/zip", "archive"],
  ".gz": ["application/gzip", "archive", "tar-gz"],
  ".wav": ["audio/wav", "media"],
  ".mp3": ["audio/mpeg", "media"],
  ".mp4": ["video/mp4", "media"],
};
const SAME_AS: Record<string, string> = {
  ".htm": ".html",
  ".yml": ".yaml",
  ".rss": ".xml",
  ".atom": ".xml",
  ".jpeg": ".jpg",
  ".webp": ".png",
  ".tgz": ".gz",
  ".ogg": ".mp3",
  ".m4a": ".mp3",
  ".opus": ".mp3",
  ".mov": ".mp4",
  ".webm": ".mp4",
  ".mkv": ".mp4",
};

const samples = new Map<string, Sample>();

/** The extension under which `sampleFile` knows a file's type, if it does. */
export function fileTypeOf(name: string): string | undefined {
  const extension = path.posix.extname(name).toLowerCase();
  return SAME_AS[extension] ?? (extension in FILE_TYPES ? extension : undefined);
}

/** A valid file of that type. It is the last probe that fits, and so is hardly ever the skill's input as well. */
export function sampleFile(type = ".txt"): Sample {
  let sample = samples.get(type);
  if (!sample) {
    const [mediaType, kind, name] = FILE_TYPES[type] as (typeof FILE_TYPES)[string];
    const content = generateProbes(kind).findLast(({ id, edge }) =>
      name ? id.startsWith(`${kind}/${name}`) : !edge,
    )?.content;
    if (!content || content.type === "tree") throw new Error(`No probe is a ${type} file`);
    sample = { mediaType, bytes: content.type === "text" ? Buffer.from(content.text) : content.bytes };
    samples.set(type, sample);
  }
  return sample;
}
