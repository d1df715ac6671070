import { renderJson } from "./json.js";
import type { RenderOptions } from "./render-options.js";
import type { Report } from "./report.js";

type Render = (report: Report, options: RenderOptions) => string;

/** Each is loaded only when asked for. */
export const FORMATS = {
  text: async () => (await import("./text/render.js")).renderText,
  json: async () => (report) => renderJson(report).toString(),
  sarif: async () => (await import("./sarif.js")).renderSarif,
  markdown: async () => (await import("./markdown.js")).renderMarkdown,
  html: async () => (await import("./html/render.js")).renderHtml,
} satisfies Record<string, () => Promise<Render>>;

export type Format = keyof typeof FORMATS;

export async function renderReport(report: Report, format: Format, options: RenderOptions = {}): Promise<string> {
  const render: Render = await FORMATS[format]();
  return render(report, options);
}
