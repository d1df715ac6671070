import type { Statement } from "./procedure.js";
import type { Found } from "./quantities.js";

/** "…these sections: Summary, Impact and Timeline." */
const LISTED = /\b(?:sections|headings)\b[^:.]{0,30}: (.+)/i;
const INTRODUCES = /\b(sections|headings)\b/i;
const TITLE = /^[\W\d]*(\p{L}[\p{L} '’/-]{1,40}?)[*_` ]*(?:[:.(|–—]| - |$)/u;

/** The parts that a document must have: listed in a sentence, or as the items or headings under one that announces them. */
export function sectionsIn({ text, under = "" }: Statement): Found[] {
  const listed = LISTED.exec(text)?.[1]?.split(/,(?: and)? | and /) ?? [];
  const items = listed.length > 2 ? listed : INTRODUCES.test(under) ? [text] : [];
  return items.flatMap((item): Found[] => {
    const title = TITLE.exec(item)?.[1];
    if (!title) return [];
    const at = text.indexOf(title);
    return [{ kind: "section", value: title.toLowerCase(), span: [at, at + title.length] }];
  });
}
