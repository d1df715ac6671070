// Prints a folder's report.json as text, and writes the other formats beside it.
import { readFileSync, writeFileSync } from "node:fs";
import { renderReport } from "skilltwin";

const base = `${process.argv[2]}/report`;
const report = JSON.parse(readFileSync(`${base}.json`, "utf8"));
for (const [format, extension] of Object.entries({ sarif: "sarif", markdown: "md", html: "html" })) {
  writeFileSync(`${base}.${extension}`, await renderReport(report, format));
}
process.stdout.write(await renderReport(report, "text"));
