import { buildReport } from "../report/build.js";
import type { Report } from "../report/report.js";
import { type CatalogOptions, openCatalog } from "./open-catalog.js";
import { reviewText, type TextOptions } from "./review-text.js";

export interface CheckOptions extends CatalogOptions, TextOptions {}

/** Names, descriptions, copied content and routing. Executes nothing. */
export async function check(options: CheckOptions = {}): Promise<Report> {
  const opened = await openCatalog(options);
  const { result } = await reviewText(opened, options);
  return buildReport({ command: "check", catalog: opened.catalog, ...result });
}
