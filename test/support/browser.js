import { existsSync } from "node:fs";
import path from "node:path";
import { chromium } from "playwright-core";

/** Ubuntu's `chromium-browser` and /snap/bin only launch a snap, which cannot start in a container. */
export function findBrowser() {
  const folders = (process.env.PATH ?? "").split(path.delimiter).filter((folder) => !folder.startsWith("/snap/"));
  const onPath = ["chromium", "google-chrome"].flatMap((name) => folders.map((folder) => path.join(folder, name)));
  return process.env.CHROMIUM ?? [...onPath, chromium.executablePath()].find(existsSync);
}
