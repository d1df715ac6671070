import { hash } from "node:crypto";
import stringify from "fast-json-stable-stringify";

export function hashBytes(bytes: Uint8Array | string): string {
  return hash("sha256", bytes, "hex");
}

/** Equal for equal data, whatever the order of its keys. */
export function hashData(data: unknown): string {
  return hashBytes(stringify(data));
}
