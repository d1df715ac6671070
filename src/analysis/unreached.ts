import { hashBytes } from "../base/hash.js";
import { clip } from "../base/wording.js";
import type { Reach } from "../sandbox/contract.js";
import { unlessTooDeep } from "../syntax/nesting.js";
import { Definitions } from "./definitions.js";
import { complains, Effects } from "./effects.js";
import { Guards } from "./guards.js";
import { Lines } from "./lines.js";
import { outlineJavaScript } from "./outlines/javascript.js";
import { type Block, plain, type Statement, type Token } from "./outlines/outline.js";
import { outlinePython } from "./outlines/python.js";
import { outlineShell } from "./outlines/shell.js";
import { Shapes } from "./shapes.js";
import type { SourceFile } from "./source-file.js";
import { NOTHING, type Node, operation, pathOf, walk } from "./tree/node.js";
import { parseFile } from "./tree/parsed-file.js";

/** A stretch of code that no call ran. */
export interface Unreached {
  path: string;
  /** Of its first statement. */
  line: number;
  /** Its guard and first statement. */
  text: string;
  /** Equal for the same code and guard, whatever their layout, local names and messages. */
  shape: string;
  /** Whether it only refuses bad input or reports a failure, and so cannot tell two skills apart on valid input. */
  isInputCheck: boolean;
}

/** The statements at the end of a block, or all of it, and what leads to them. */
interface Region extends Pick<Block, "label" | "guard" | "holds"> {
  block: Block;
  statements: Statement[];
  /** The name of the function that it lies in. */
  within?: string;
}

const UNTRACED = "code whose lines cannot be traced";
/** It is parsed, but what runs is not its text. */
const TYPESCRIPT = /\.[cm]?tsx?$/;

type Outliner = (code: SourceFile, reaches: Reach[]) => Statement[] | undefined;

const OUTLINERS: Partial<Record<SourceFile["language"], Outliner>> = {
  python: outlinePython,
  shell: outlineShell,
  javascript: outlineJavaScript,
};

/**
 * What none of the calls ran of a file. `others` are the skill's other files, which may call its functions. Code that
 * cannot be read is one region, and no input check.
 */
export function unreachedIn(source: SourceFile, reaches: Reach[], others: SourceFile[] = []): Unreached[] {
  // Only JavaScript is measured in offsets.
  const code =
    source.language === "javascript" ? source : { ...source, text: source.text.replace(/^\ufeff|\r(?=\n)/g, "") };
  const { path, text } = code;
  const found = source.isTooLarge ? undefined : unlessTooDeep(() => readRegions(code, reaches, others));
  const why = source.language in OUTLINERS ? "code that could not be read" : UNTRACED;
  return found ?? [{ path, line: 1, text: why, shape: hashBytes(text), isInputCheck: false }];
}

function readRegions(code: SourceFile, reaches: Reach[], others: SourceFile[]): Unreached[] | undefined {
  if (code.language === "markdown") return [];
  const { body, flaw } = parseFile(code).structure();
  const statements = flaw ? undefined : OUTLINERS[code.language]?.(code, reaches);
  if (!statements) return undefined;
  const file = plain(statements);
  const blocks = blocksIn(file);
  const functions = new Map(blocks.flatMap((block) => (block.name ? [[block.name, block] as const] : [])));
  const effects = new Effects(functions, new Guards(new Definitions(body), code.language === "shell"));
  const whole = { ...file, block: file };
  const regions =
    reaches.length > 0
      ? regionsIn(file, deadAmong(blocks, body, others, effects))
      : statements.length > 0
        ? [whole]
        : [];
  if (regions.length === 0) return [];
  const shapes = new Shapes(file, effects);
  const lines = new Lines(code.text);
  return regions
    .map((region) => {
      const { from = 0, to = 0 } = region.statements[0] ?? {};
      const [start = ""] = code.text.slice(from, Math.min(to, from + 200)).split(/\r?\n/);
      const label = clip(region.label.slice(0, 200).replace(/\s+/g, " "), 70);
      return {
        path: code.path,
        line: lines.at(from),
        text: TYPESCRIPT.test(code.path) ? UNTRACED : [label, clip(start.trim(), 70)].filter(Boolean).join(": "),
        shape: shapes.of(region.block, region.guard, region.statements),
        isInputCheck: isInputCheck(region, effects),
      };
    })
    .sort((a, b) => a.line - b.line);
}

function blocksIn(block: Block, found: Block[] = []): Block[] {
  found.push(block);
  for (const statement of block.statements) for (const inner of statement.blocks) blocksIn(inner, found);
  return found;
}

function regionsIn(file: Block, dead: Set<Block>): Region[] {
  const states = new Map<Statement, boolean | undefined>();
  // Undefined for a statement that leaves no mark, and has nothing in it that would.
  const ran = (statement: Statement): boolean | undefined => {
    if (!states.has(statement)) {
      const inner = statement.blocks.filter(({ kind }) => kind !== "function").flatMap(({ statements }) => statements);
      const marks = [statement.ran, ...inner.map(ran)];
      states.set(statement, marks.includes(true) || (marks.includes(false) ? false : undefined));
    }
    return states.get(statement);
  };
  const regions: Region[] = [];
  const visit = (block: Block, outer?: string) => {
    if (dead.has(block)) return;
    const { statements } = block;
    const within = block.kind === "function" ? block.name : outer;
    // What comes before a statement that ran was run too.
    const last = statements.findLastIndex(ran);
    const rest = statements.slice(last + 1).filter((one) => ran(one) === false);
    const before = statements[last];
    if (before && rest.length > 0) regions.push({ block, ...wayPast(before), statements: rest, within });
    else if (rest.length > 0) return void regions.push({ ...block, block, within });
    const reported = new Set(rest);
    for (const statement of statements)
      if (!reported.has(statement)) for (const inner of statement.blocks) visit(inner, within);
  };
  visit(file);
  return regions;
}

/** The code after a statement that never let a call through runs when its branches are not taken. */
function wayPast({ tokens, blocks }: Statement): { label: string; guard: Token[]; holds: Node } {
  const taken = blocks.filter(({ holds, statements }) => holds && statements.length > 0);
  return {
    label:
      taken[0]?.label.replace(/^(if|unless)\b|^/, (word) => ({ if: "unless", unless: "if" })[word] ?? "after ") ?? "",
    guard: taken.length > 0 ? [{ text: "after" }, ...tokens, ...taken.flatMap(({ guard }) => guard)] : [],
    holds: operation("not", { is: "operation", operator: "or", operands: taken.map(({ holds }) => holds ?? NOTHING) }),
  };
}

/** The functions that nothing refers to. */
function deadAmong(blocks: Block[], body: Node, others: SourceFile[], effects: Effects): Set<Block> {
  const mentions = new Map<string, number>();
  let callsByComputedName = false;
  const mention = (text: string, times = 1) => {
    for (const word of text.match(/[\w$]+(?:(?:-|::)\w+)*/g) ?? [])
      mentions.set(word, (mentions.get(word) ?? 0) + times);
  };
  walk(body, (node) => {
    if (node.is === "name") mention(node.name);
    else if (node.is === "literal" && !/\n/.test(`${node.value}`)) mention(`${node.value}`);
    // A definition is no use.
    else if (node.is === "assign" && node.value.is === "function") mention(pathOf(node.target), -1);
    else if (node.is === "call")
      callsByComputedName ||= /^(exec|eval|globals|locals|getattr)$/.test(pathOf(node.callee));
  });
  for (const { text } of others) mention(text);
  // A file that only defines things is called from files that are not in sight.
  const isLibrary = others.length === 0 && !effects.of(blocks[0]?.statements ?? []).has("works");
  if (callsByComputedName || isLibrary) return new Set();
  return new Set(blocks.filter(({ name, isHandedOver }) => name && !isHandedOver && !((mentions.get(name) ?? 0) > 0)));
}

function isInputCheck({ block, statements, holds = NOTHING, within }: Region, effects: Effects): boolean {
  const does = effects.of(statements);
  const { isRule, choices } = effects.guards.concernOf(holds);
  // To refuse all but one word is a rule, unless the word is part of the usage.
  const isUsage = () => statements.some(({ does }) => complains(does));
  if (does.has("works") || isRule || (choices === 1 && !isUsage())) return false;
  const speaks = does.has("logs") || does.has("prints");
  if (does.has("declines") && !speaks && within !== "main") return false;
  const fails = does.has("fails") || (does.has("declines") && speaks && block.kind === "handler");
  const leaves = fails || does.has("exits") || does.has("returns") || does.has("declines");
  if (does.has("computes") && !(fails || (leaves && does.has("logs")))) return false;
  // What is printed on the way to success is a result.
  return !does.has("prints") || fails || does.has("logs");
}
