import { isUtf8 } from "node:buffer";

const decoder = new TextDecoder();

/** Without its byte order mark. UTF-16 of plain letters is valid UTF-8 too, and is told by its NULs. */
export function decodeUtf8(bytes: Uint8Array): string | undefined {
  return isUtf8(bytes) && !bytes.subarray(0, 2).includes(0) ? decoder.decode(bytes) : undefined;
}
