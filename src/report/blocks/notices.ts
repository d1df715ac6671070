import type { Report } from "../report.js";
import { alert, type Block, titledList } from "./block.js";

/** What a reader must know before the findings. */
export function noticeBlocks({ incomplete = [], notes = [] }: Report): Block[] {
  return [...incomplete.map((reason) => alert(`Incomplete: ${reason}`)), ...titledList("Notes:", notes)];
}
