import type { Token } from "markdown-it";
import type { SourceFile } from "../../analysis/source-file.js";
import { languageOf, parseMarkdown } from "../../syntax/markdown.js";
import type { Code } from "../../syntax/parse-once.js";
import { documentsNamedIn } from "./links.js";
import { Lists } from "./lists.js";

/** A code block, with what surrounds it. */
export interface Fence {
  language: string;
  text: string;
  /** The file name that follows the language. */
  title?: string;
  /** The headings above it, outermost first. */
  headings: string[];
  /** Equal for the fences under one heading. */
  section: number;
  /** Equal for the fences whose headings have the same parent. */
  chapter: number;
  /** Equal for the fences in one numbered list. */
  list?: number;
  /** Whether an item of a list, numbered or not, leads to it. */
  isItem: boolean;
  /** The prose since the last fence or heading. */
  lead: string;
  /** Its place in the instructions. */
  at: number;
  /** Whether it is code in a sentence. */
  isInline?: boolean;
  /** Whether the host runs it as the skill loads, and hands the agent its output. */
  isRunOnLoad?: boolean;
}

export interface Instructions {
  fences: Fence[];
  /** Inline code that the reader is told to run, or that is one of a list of steps. */
  orders: Fence[];
  /** Code blocks, inline code and lines of prose, in their order. */
  snippets: { text: string; form: "fence" | "inline" | "prose" }[];
  /** Paragraphs and table rows, with their backticks. */
  prose: string[];
  numberedItems: number;
}

const ORDER =
  /\b(run|execute)\b[^.`]{0,30}`|(^|[.,] )(first|start by|then|next|afterwards|finally|lastly)\b[^.`]{0,60}`/i;
const STEPS = /\b(steps?|procedure|in (this )?order|in turn)\b/i;
/** What comes before a command that is not to be run. */
const FORBIDS = /\b(never|not|don['’]t|avoid|instead of|rather than)\W+((ever|to|run|use|call|execute|just)\W+)*$/i;

/** A row is read without its table's head, so an example is marked as one. */
function cellText(cell: string, column = ""): string {
  if (!/^\W*(examples?|sample|e\.g|示例)/i.test(column) || !/[\p{L}\d]/u.test(cell)) return cell;
  return `e.g. ${cell.includes("`") ? cell : `\`${cell}\``}`;
}

/** Each of the `linked` documents is read where the page first names it. */
export function readInstructions(page: Code, linked: SourceFile[] = []): Instructions {
  const found: Instructions = { fences: [], orders: [], snippets: [], prose: [], numberedItems: 0 };
  const unread = new Map(linked.map((document) => [document.path, document]));
  const paths = new Set(unread.keys());
  let position = 0;
  const read = (document: Code) => {
    const reader = new Reader(found);
    for (const token of parseMarkdown(document)) {
      reader.pass(token, position++);
      for (const file of unread.size > 0 && token.type === "inline" ? documentsNamedIn(token, paths) : []) {
        const next = unread.get(file);
        if (next && unread.delete(file)) read(next);
      }
    }
  };
  read(page);
  return found;
}

/** Adds the tokens of one document to the instructions. */
class Reader {
  readonly #headings: { level: number; title: string; at: number }[] = [];
  readonly #lists = new Lists();
  #columns: string[] = [];
  #cells = 0;
  #lead = "";
  /** Whether the list or the table that comes next is one of steps. */
  #announcesSteps = false;
  #previous?: Token;
  #runOnLoad?: Fence;

  constructor(private readonly found: Instructions) {}

  pass(token: Token, at: number): void {
    if (token.type === "tr_open") this.found.prose.push("");
    else if (token.type === "list_item_open" && token.info) this.found.numberedItems++;
    else if (token.type === "table_open") [this.#columns, this.#cells] = [[], 0];
    else if (token.type === "fence" || token.type === "code_block") this.#readFence(token, at);
    else if (token.type === "inline") {
      this.#readProse(token, at);
      this.#readSpans(token, at);
    }
    this.#lists.pass(token, at);
    this.#previous = token;
  }

  #fenceOf(text: string, language: string, lead: string, at: number): Fence {
    const headings = this.#headings;
    return {
      language,
      text,
      headings: headings.map((heading) => heading.title),
      section: headings.at(-1)?.at ?? -1,
      chapter: headings.at(-2)?.at ?? -1,
      ...this.#lists.placeOfFence,
      lead,
      at,
    };
  }

  #readFence({ content, info }: Token, at: number): void {
    this.found.snippets.push({ text: content, form: "fence" });
    const title = /[\w./-]+\.\w+/.exec(info.slice(0, 200))?.[0];
    if (info.trim() === "!") this.#addRunOnLoad(content, at);
    else this.found.fences.push({ ...this.#fenceOf(content, languageOf(info), this.#lead.trim(), at), title });
    this.#lead = "";
  }

  /** The host runs all of these, one after the other, wherever they stand. */
  #addRunOnLoad(command: string, at: number): void {
    if (!this.#runOnLoad) {
      this.#runOnLoad = { ...this.#fenceOf("", "bash", "", at), headings: [], isRunOnLoad: true };
      this.found.fences.push(this.#runOnLoad);
    }
    // To the host, $0 is the first argument. Inside single quotes it is more likely awk's.
    this.#runOnLoad.text += `${command.replace(/'[^']*'|\$(\d)\b/g, (all, n) => (n ? `$ARGUMENTS[${n}]` : all))}\n`;
  }

  #readProse({ content }: Token, at: number): void {
    const { prose } = this.found;
    const opener = this.#previous;
    if (opener?.type === "heading_open") {
      const level = Number(opener.tag.slice(1));
      while ((this.#headings.at(-1)?.level ?? 0) >= level) this.#headings.pop();
      this.#headings.push({ level, title: content, at });
      this.#lead = "";
    } else this.#lead += `\n${content}`;
    const isCell = opener?.type === "td_open" || opener?.type === "th_open";
    if (opener?.type === "th_open") this.#columns.push(content);
    const column = opener?.type === "td_open" ? this.#columns[this.#cells++ % this.#columns.length] : undefined;
    prose.push(isCell ? `${prose.pop()} ${cellText(content, column)} |` : content);
  }

  #readSpans({ content: paragraph, children }: Token, at: number): void {
    const { snippets, orders } = this.found;
    const isItem = this.#previous?.type === "td_open" || this.#lists.isOpen;
    if (!isItem)
      this.#announcesSteps = STEPS.test(paragraph) || (this.#previous?.type === "th_open" && this.#announcesSteps);
    const isOrder = this.#lists.numbered !== undefined || ORDER.test(paragraph) || (isItem && this.#announcesSteps);
    let before = "";
    for (const child of children ?? []) {
      const { type, content } = child;
      if (type === "code_inline") {
        snippets.push({ text: content, form: "inline" });
        if (/(^|\s)!$/.test(before.slice(-2))) this.#addRunOnLoad(content, at);
        else if (isOrder && content.includes(" ") && !FORBIDS.test(before.slice(-80)))
          orders.push({ ...this.#fenceOf(content, "", paragraph, at), isInline: true });
      } else if (type === "link_open") snippets.push({ text: `${child.attrGet("href")}`, form: "prose" });
      else if (type === "text") snippets.push({ text: content, form: "prose" });
      before += type === "text" ? content : type === "softbreak" || type === "code_inline" ? " " : "";
    }
  }
}
