import { type AndOr, type Command, forEachChild, type If, type Redirection, type SyntaxNode } from "unbash";
import type { Reach } from "../../sandbox/contract.js";
import type { Code } from "../../syntax/parse-once.js";
import { parseShell } from "../../syntax/shell.js";
import { nodesOfType } from "../../syntax/shell-tree.js";
import { Lines } from "../lines.js";
import { NOTHING, type Node, operation } from "../tree/node.js";
import { lower, matches } from "../tree/shell.js";
import { type Block, noneOf, plain, type Statement, waysOf } from "./outline.js";
import { tokensOf } from "./shell-tokens.js";

type Output = Statement["output"];

/** Undefined for text that does not parse. */
export function outlineShell(code: Code, reaches: Reach[]): Statement[] | undefined {
  const script = parseShell(code);
  return script.errors ? undefined : new Outliner(code.text, reaches).statements(script, undefined);
}

/** Bash prints a command again before it reports it, so only the start of its first word is sure to be as written. */
const markOf = (line: number | string, word: string) => `${line}:${/^[^\s=+]*/.exec(word.replace(/["'\\]/g, ""))?.[0]}`;

function outputOf(redirects: readonly Redirection[], outer: Output): Output {
  const last = redirects.findLast(
    (one) => one.operator.includes(">") && !(one.descriptor && "value" in one.descriptor && one.descriptor.value > 1),
  );
  if (last?.type !== "Redirect") return outer;
  return /^(>&2|>>?\/dev\/stderr)$/.test(`${last.operator}${last.target?.value}`) ? "stderr" : "elsewhere";
}

class Outliner {
  readonly #lines: Lines;
  /** Lines, with the word of each command that ran there, or with "*" when the words are not known. */
  readonly #marks: Set<string>;

  constructor(
    readonly text: string,
    reaches: Reach[],
  ) {
    this.#lines = new Lines(text);
    const marks = reaches.flatMap(({ lines, commands }) => commands ?? lines.map((line) => `${line}:*`));
    this.#marks = new Set(marks.map((mark) => markOf(Number.parseInt(mark, 10), mark.slice(mark.indexOf(":") + 1))));
  }

  statements(node: SyntaxNode | undefined, output: Output): Statement[] {
    if (!node) return [];
    switch (node.type) {
      case "Script":
      case "CompoundList":
        return node.commands.flatMap((one) => this.statements(one, output));
      case "Statement": {
        const inner = this.statements(node.command, output);
        return node.background ? [this.#around(node, ["&"], [plain(inner)])] : inner;
      }
      case "BraceGroup":
        return this.statements(node.body, output);
      default:
        return [
          { ...this.#statement(node, output), output: outputOf(node.type === "Command" ? node.redirects : [], output) },
        ];
    }
  }

  #statement(node: SyntaxNode, output: Output): Statement {
    const within = (inner: SyntaxNode | undefined) => this.statements(inner, output);
    switch (node.type) {
      case "Function": {
        const name = node.name.value;
        const body: Block = { kind: "function", label: `${name}()`, guard: [], name, statements: within(node.body) };
        return this.#around(node, [], [body]);
      }
      case "Subshell":
        return this.#around(node, ["("], [plain(within(node.body))]);
      case "Redirected": {
        const inner = plain(this.statements(node.command, outputOf(node.redirects, output)));
        return { ...this.#around(node, [], [inner]), tokens: tokensOf(node.redirects) };
      }
      case "Pipeline": {
        const last = node.commands.length - 1;
        const blocks = node.commands.map((one, at) => plain(this.statements(one, at < last ? "elsewhere" : output)));
        return this.#around(node, [...node.prefixes.map(({ type }) => type), ...node.operators], blocks);
      }
      case "AndOr":
        return this.#andOr(node, 0, node.commands.length, output);
      case "If":
        return this.#chain(node, 0, output);
      case "Case": {
        const subject = lower(node.word);
        const tests = node.items.map(({ pattern }) => matches(subject, pattern));
        const blocks = node.items.map(({ pattern, body, terminator }, at): Block => {
          const isDefault = pattern.some(({ text }) => text === "*");
          return {
            kind: "branch",
            label: `case ${node.word.text} in ${pattern.map(({ text }) => text).join("|")}`,
            guard: [...tokensOf([node.word, ...pattern]), { text: terminator ?? ";;" }],
            holds: isDefault ? noneOf(tests.slice(0, at)) : tests[at],
            statements: within(body),
          };
        });
        return {
          ...this.#made(node, [node.word], subject, blocks),
          ran: this.#ranWord({ pos: node.pos, end: node.word.end }, "case"),
        };
      }
      case "For":
      case "Select":
      case "While":
      case "ArithmeticFor": {
        const emptied = { ...node, body: { ...node.body, commands: [] } };
        const label = this.text.slice(node.pos, node.body.pos).replace(/[;\s]*do\s*$/, "");
        const body: Block = { kind: "loop", label, guard: tokensOf([emptied]), statements: within(node.body) };
        const made = this.#made(node, [emptied], lower(emptied), [body]);
        return { ...made, ran: made.ran || this.#ranWord({ pos: node.pos, end: node.body.pos }, "for") };
      }
      default:
        return this.#made(node, [node], lower(node));
    }
  }

  /** In `a && b && c || d`, c is within the reach of b, and d is not. */
  #andOr(node: AndOr, start: number, end: number, output: Output): Statement {
    const first = node.commands[start] ?? node;
    const blocks = [plain(this.statements(first, output))];
    let tested = lower(first);
    for (let from = start + 1, to = from; from < end; from = to) {
      const operator = node.operators[from - 1];
      while (to < end && node.operators[to - 1] === operator) to++;
      const before = node.commands[from - 1] ?? first;
      const inner = node.commands.slice(from, to);
      blocks.push({
        kind: "branch",
        label: `${operator === "&&" ? "if" : "unless"} ${this.text.slice(before.pos, before.end)}`,
        guard: [...tokensOf([before]), { text: `${operator}` }],
        holds: operator === "&&" ? tested : operation("not", tested),
        statements: inner.length > 1 ? [this.#andOr(node, from, to, output)] : this.statements(inner[0], output),
      });
      if (to < end) tested = operation(operator === "&&" ? "and" : "or", tested, ...inner.map(lower));
    }
    return this.#around({ pos: first.pos, end: node.commands[end - 1]?.end ?? node.end }, [], blocks);
  }

  #chain(node: If, at: number, output: Output, before?: Node): Statement {
    const { clause, then, pos } = node.elif[at - 1] ?? node;
    const label = this.text.slice(clause.pos, clause.end).replace(/[;\s]+$/, "");
    const test = { label, tokens: tokensOf([clause]), node: lower(clause) };
    const otherwise = (ruledOut: Node) =>
      at < node.elif.length ? [this.#chain(node, at + 1, output, ruledOut)] : this.statements(node.else, output);
    const blocks = waysOf(test, this.statements(then, output), otherwise, before);
    return this.#made({ pos, end: node.end }, [clause], test.node, blocks);
  }

  #around({ pos, end }: Place, words: string[], blocks: Block[]): Statement {
    return { from: pos, to: end, tokens: words.map((text) => ({ text })), does: NOTHING, ran: undefined, blocks };
  }

  #made({ pos, end }: Place, head: SyntaxNode[], does: Node, blocks: Block[] = []): Statement {
    return { from: pos, to: end, tokens: tokensOf(head), does, ran: head.some((one) => this.#ran(one)), blocks };
  }

  /** Whether the first command in it ran. */
  #ran(node: SyntaxNode): boolean {
    if (node.type === "Command") return firstWords(node).some((word) => this.#ranWord(withDocuments(node), word));
    if (node.type === "TestCommand") return this.#ranWord(node, "[[");
    // `((n++))` is one word, and `(( n++ ))` three.
    if (node.type === "ArithmeticCommand")
      return ["((", this.text.slice(node.pos, node.end)].some((word) => this.#ranWord(node, word));
    let ran = false;
    forEachChild(node, (child) => {
      ran ||= this.#ran(child);
    });
    return ran;
  }

  #ranWord({ pos, end }: Place, word: string): boolean {
    const lines = this.#lines.of({ from: pos, to: end });
    return lines.some((line) => this.#marks.has(markOf(line, word)) || this.#marks.has(`${line}:*`));
  }
}

interface Place {
  pos: number;
  end: number;
}

const firstWords = ({ name, prefix }: Command) =>
  [prefix.find((part) => part.type === "Assignment"), name].flatMap((part) => part?.text ?? []);

const withDocuments = (node: Command): Place => ({
  pos: node.pos,
  end: Math.max(node.end, ...nodesOfType(node, "HereDoc").map(({ closing }) => closing?.end ?? 0)),
});
