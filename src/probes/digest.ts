import { hashBytes, hashData } from "../base/hash.js";
import type { Probe, ProbeContent } from "./probe.js";

export function digestProbe({ content, ...rest }: Probe): string {
  return hashData([rest, digestContent(content)]);
}

export function digestContent(content: ProbeContent): string {
  if (content.type !== "tree") return hashBytes(content.type === "text" ? content.text : content.bytes);
  return hashData(Object.fromEntries(Object.entries(content.files).map(([file, bytes]) => [file, hashBytes(bytes)])));
}
