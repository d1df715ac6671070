// Run by `npm test`: the HTML report is tested in a real browser.
import { readFileSync } from "node:fs";
import { execa } from "execa";
import { findBrowser } from "./browser.js";

const run = execa({ stdio: "inherit", preferLocal: true });

if (!findBrowser()) {
  if (/^ID="?debian/m.test(readFileSync("/etc/os-release", "utf8"))) {
    const aptGet = [...(process.getuid() === 0 ? [] : ["sudo"]), "env", "DEBIAN_FRONTEND=noninteractive", "apt-get"];
    // One broken source fails the update, though the package may well be found.
    await run({ reject: false })`${aptGet} update --quiet=2`;
    await run`${aptGet} install --quiet=2 --yes --no-install-recommends --option=DPkg::Lock::Timeout=120 chromium`;
  } else {
    // Ubuntu has Chromium only as a snap.
    await run`playwright-core install --with-deps --no-shell chromium`;
  }
}
