import type { SourceFile } from "../../src/analysis/source-file.js";

export const py = (text: string): SourceFile => ({ path: "scripts/t.py", language: "python", text });
export const sh = (text: string): SourceFile => ({ path: "scripts/t.sh", language: "shell", text });
export const js = (text: string): SourceFile => ({ path: "scripts/t.js", language: "javascript", text });
