import { pack } from "./wire.js";

/** Something to lay out in the sandbox: a folder, a file, a program or a link. */
export type FileNode = [path: string, kind: "d" | "f" | "x" | "l", data: string | Uint8Array];

export const folder = (path: string): FileNode => [path, "d", ""];
export const file = (path: string, data: string | Uint8Array): FileNode => [path, "f", data];
export const link = (path: string, target: string): FileNode => [path, "l", target];

export function packNodes(nodes: FileNode[]): Buffer {
  return pack(nodes.flat());
}
