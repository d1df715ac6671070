import markdownIt from "markdown-it";
import type { Passage, Role } from "./procedure.js";

// Blocks only: passages are quoted as they were written, and parsing their inside would take most of the time.
const parser = markdownIt({ html: false }).disable(["inline", "text_join", "linkify", "replacements", "smartquotes"]);

const UNREAD = /^\s*---[^\S\n]*\n(?:[^\n]*\n)*?---[^\S\n]*(?=\n|$)|<!--(?:(?!<!--).)*?-->/gs;
const EXAMPLE_HEADING =
  /\b(examples?|samples?|worked|walk-?through|scenarios?|background|history|changelog|rationale|stor(y|ies)|anecdotes?|see also|related|licen[sc]e|credits)\b|^\W*why\b|示例/i;
const ASIDE_HEADING =
  /troubleshoot|\b(faqs?|questions|gotchas?|pitfalls?|tips|alternatives?|optional|fallback|appendix|errors|problems|mistakes|surprises?|install\w*|set-?up|cheat ?sheet)\b|\b(if|when)\b.*\b(wrong|fails?|breaks?|stuck|sideways|work)\b|^\W*(if|rolling back|backing out|undoing)\b|常见问题|故障/i;
const EXAMPLE_START =
  /^\W*(for (example|instance)|e\.g\.|(worked |an )?example\b|sample\b|suppose|imagine|say\b,? (a|the|you|that|someone)|last (year|month|quarter|spring|summer|autumn|winter)|(back )?in (19|20)\d\d)/i;
const LEADS_TO_EXAMPLE =
  /\b(example|instance|sample|e\.g\.|something like|looks? like( this)?|such as)\b[^.:]{0,40}:\W*$/i;
/** A full stop inside code, or after an abbreviation, ends no sentence. Nor do marks of emphasis start one. */
const NO_BOUNDARY = /`[^`\n]*`|\b(?:e\.g|i\.e|vs|approx|[ap]\.m)\.|\n|(?<=[.!?])[*_]+|[.!?](?=\w)/g;
const HAS_BOUNDARY = /[.!?。！？]./;
const segmenter = new Intl.Segmenter("en", { granularity: "sentence" });
const NUMBERED = /^\W*(step\b|\d)/i;
const LONGEST_PASSAGE = 1200;
const SETTING_LENGTH = 160;

/** The passages of a Markdown file, in order. */
export function passagesOf(markdown: string, file: string): Passage[] {
  const tokens = parser.parse(
    markdown.replace(UNREAD, (unread) => unread.replace(/[^\n]+/g, "")),
    {},
  );
  const passages: Passage[] = [];
  const headings: { level: number; title: string; role: Role }[] = [];
  let [line, lead, columns] = [1, "", ""];
  let cells: string[] | undefined;
  const lists: { under: string; isNumbered: boolean }[] = [];
  let exampleDepth: number | undefined;
  const add = (text: string, form: Passage["form"], more: Partial<Passage> = {}) => {
    const { title = "", role = "main" } = headings.at(-1) ?? {};
    const own = exampleDepth === undefined ? role : "example";
    const isNumbered = NUMBERED.test(title) || lists.some((list) => list.isNumbered);
    passages.push({ isNumbered, file, line, text, form, role: own, setting: title, ...more });
  };

  tokens.forEach(({ type, content, map, info, level, nesting }, at) => {
    if (map) line = map[0] + 1;
    if (type.endsWith("_list_open")) lists.push({ under: lead, isNumbered: type === "ordered_list_open" });
    else if (type.endsWith("_list_close")) lists.pop();
    if (/^(blockquote|bullet_list|table)_open$/.test(type) && LEADS_TO_EXAMPLE.test(lead.slice(-80)))
      exampleDepth ??= level;
    else if (nesting < 0 && level === exampleDepth) exampleDepth = undefined;

    if (type === "fence" || type === "code_block") {
      const language = /^[\w-]*/.exec(info.trim().toLowerCase())?.[0];
      add(content, "code", { language, line: line + Number(type === "fence"), setting: lead });
    } else if (type === "tr_open") cells = [];
    else if (type === "tr_close" && cells) {
      if (tokens[at - 1]?.type === "th_close") columns = cells.join(" ").slice(0, SETTING_LENGTH);
      add(cells.join(" | ").slice(0, LONGEST_PASSAGE), "prose", {
        setting: `${headings.at(-1)?.title ?? ""} ${columns}`,
      });
      cells = undefined;
    } else if (type !== "inline") return;
    else if (cells) cells.push(content);
    else if (tokens[at - 1]?.type === "heading_open") {
      const depth = Number(tokens[at - 1]?.tag.slice(1));
      while ((headings.at(-1)?.level ?? 0) >= depth) headings.pop();
      const title = content.slice(0, SETTING_LENGTH);
      // The title of the whole names its job, which may well be to troubleshoot.
      const role = passages.length === 0 ? "main" : roleUnder(title, headings.at(-1)?.role);
      const under = headings.at(-1)?.title;
      headings.push({ level: depth, title, role });
      lead = title;
      add(title, "heading", { under });
    } else {
      const sentences = sentencesOf(content);
      const setting = `${headings.at(-1)?.title ?? ""} ${sentences[0]?.slice(0, SETTING_LENGTH)}`;
      let isExample = false;
      let under = tokens[at - 2]?.type === "list_item_open" ? lists.at(-1)?.under : undefined;
      for (const sentence of sentences) {
        isExample ||= EXAMPLE_START.test(sentence);
        const text = sentence.slice(0, LONGEST_PASSAGE).replace(/\s+/g, " ").trim();
        add(text, "prose", { setting, under, ...(isExample && { role: "example" }) });
        under = undefined;
        line += sentence.split("\n").length - 1;
      }
      lead = sentences.at(-1)?.slice(0, LONGEST_PASSAGE) ?? "";
    }
  });
  return passages;
}

function roleUnder(title: string, outer: Role = "main"): Role {
  if (outer === "example" || EXAMPLE_HEADING.test(title)) return "example";
  return ASIDE_HEADING.test(title) && !NUMBERED.test(title) ? "aside" : outer;
}

function sentencesOf(paragraph: string): string[] {
  const masked = paragraph.replace(NO_BOUNDARY, (part) => (/^[\n*_]/.test(part) ? " " : "X").repeat(part.length));
  const starts: number[] = [];
  // Each segment carries a copy of its input, so a long paragraph is cut up first.
  for (const { 0: piece, index } of masked.matchAll(/.{1,4000}(?:(?<=\. )|$)|.{1,4000}/gs))
    for (const own of HAS_BOUNDARY.test(piece) ? segmenter.segment(piece) : [{ index: 0 }])
      starts.push(index + own.index);
  return starts.map((start, n) => paragraph.slice(start, starts[n + 1])).filter((sentence) => sentence.trim());
}
