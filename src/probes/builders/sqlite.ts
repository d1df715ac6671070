import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { libraries } from "./libraries.js";

export function buildDatabase(sql: string): Uint8Array {
  const folder = mkdtempSync(path.join(tmpdir(), "skilltwin-probe-"));
  try {
    const file = path.join(folder, "probe.db");
    const database = new (libraries.sqlite().Database)(file);
    database.exec(`PRAGMA synchronous = OFF; BEGIN; ${sql} COMMIT;`);
    database.close();
    return readFileSync(file);
  } finally {
    rmSync(folder, { recursive: true });
  }
}
