import { EXITS, LOGS, PRINTS, reachesOut } from "./calls.js";
import type { Guards } from "./guards.js";
import type { Block, Statement } from "./outlines/outline.js";
import { type Node, type NodeOf, pathOf, walk } from "./tree/node.js";

/**
 * logs: a complaint or a usage text, wherever it goes. prints: anything else on standard output.
 * computes: sets a variable. returns: with no value. declines: returns nothing in so many words, or a status.
 * exits: with success. fails: exits with a failure, or raises. works: anything else.
 */
export type Effect = "logs" | "prints" | "computes" | "returns" | "declines" | "exits" | "fails" | "works";

const COMPLAINT = /^\W*(usage|error|warning|fatal|用法|错误)(?![a-z])|^[^\n]{0,200}\n(.*\n){0,5}?\W*usage:/i;
const USAGE_NAME = /^\$?(\w*(usage|help)\w*|__doc__|_*version_*)$/i;

/** What the statements of one file do, as far as it matters to whether they only complain. */
export class Effects {
  readonly #ofBlock = new Map<Block, Set<Effect>>();

  constructor(
    readonly functions: Map<string, Block>,
    readonly guards: Guards,
  ) {}

  /** With all that they may run. A rule among their guards counts as work. */
  of(statements: Statement[]): Set<Effect> {
    const inner = ({ blocks }: Statement) =>
      blocks.filter((block) => !block.name).flatMap((block) => [...this.#within(block)]);
    return new Set(statements.flatMap((statement) => [...this.own(statement), ...inner(statement)]));
  }

  #within(block: Block): Set<Effect> {
    if (!this.#ofBlock.has(block)) {
      this.#ofBlock.set(block, new Set(["works"]));
      const isRule = block.statements.length > 0 && block.holds && this.guards.concernOf(block.holds).isRule;
      if (!isRule) this.#ofBlock.set(block, this.of(block.statements));
    }
    return this.#ofBlock.get(block) ?? new Set();
  }

  /** Without its blocks. */
  own(statement: Statement): Effect[] {
    const { does, blocks } = statement;
    const isTest =
      blocks.some(({ kind }) => kind === "branch" || kind === "loop") &&
      does.is !== "call" &&
      does.is !== "assign" &&
      does.is !== "return" &&
      does.is !== "block";
    if (isTest) return this.#isInert(does) ? [] : ["works"];
    return this.#ofNode(does, statement);
  }

  #ofNode(node: Node, statement: Statement): Effect[] {
    switch (node.is) {
      case "block":
        return node.items.flatMap((item) => this.#ofNode(item, statement));
      case "call":
        return this.#ofCall(node, statement);
      case "return": {
        const { value } = node;
        if (value.is === "call") {
          const effects = this.#ofCall(value, statement);
          return effects.includes("logs") || effects.includes("fails") ? [...effects, "returns"] : ["works"];
        }
        if (value.is === "block" && value.items.length === 0) return ["returns"];
        if (value.is !== "literal" || typeof value.value === "string") return ["works"];
        if (!value.value) return ["declines"];
        return /^\d$/.test(`${value.value}`) ? ["declines", "fails"] : ["works"];
      }
      case "assign":
        if (pathOf(node.target) === "process.exitCode") return ["fails"];
        if (!this.#isInert(node.value)) return ["works"];
        return isDeclaration(node.value) ? [] : ["computes"];
      case "import":
      case "function":
        return [];
      default:
        if (!this.#isInert(node)) return ["works"];
        // In a shell this is a test. Elsewhere it is the value of an arrow function, or of one way of `a ? b : c`.
        return this.guards.isShell || statement.tokens[0]?.text === "ScopeStatement" ? [] : ["computes"];
    }
  }

  #ofCall(node: NodeOf<"call">, statement: Statement): Effect[] {
    const callee = pathOf(node.callee);
    const values = [...node.args, ...(node.named ?? []).map(([, value]) => value)];
    if (!values.every((value) => this.#isInert(value))) return ["works"];
    const helper = this.functions.get(callee.replace(/^(self|this)\./, ""));
    if (helper) {
      const effects = [...this.#within(helper)].filter((effect) => effect !== "returns" && effect !== "declines");
      const isLog = statement.output === "stderr" || USAGE_NAME.test(callee) || complains(node);
      return effects.map((effect) => (effect === "prints" && isLog ? "logs" : effect));
    }
    const [status] = node.args;
    const isSuccess = !status || (status.is === "literal" && `${status.value}` === "0");
    if (callee === "return") return [isSuccess ? "returns" : "fails"];
    if (EXITS.test(callee)) return [isSuccess ? "exits" : "fails"];
    if (LOGS.test(callee)) return ["logs"];
    const showsText = callee === "cat" && node.args.length === 0 && values.length > 0;
    // A script shows its usage by printing the comment at its top.
    const showsItself = this.guards.isShell && node.args.some((arg) => arg.is === "literal" && arg.value === "script");
    if (showsItself && !reachesOut(node, true)) return ["logs"];
    if (PRINTS.test(callee) || showsText) {
      const file = node.named?.find(([key]) => key === "file")?.[1];
      if (statement.output === "stderr" || (file && pathOf(file).endsWith("stderr"))) return ["logs"];
      if (statement.output || (file && !pathOf(file).endsWith("stdout"))) return ["works"];
      return [complains(node) ? "logs" : "prints"];
    }
    if (!this.guards.isShell)
      return [statement.blocks.some(({ holds }) => holds) && this.#isInert(node) ? "computes" : "works"];
    if (reachesOut(node, true)) return ["works"];
    return /^(#.*|:|true|false|command|type|hash|which|tee)$|\./.test(callee) ? [] : ["prints"];
  }

  /** Whether working out a value changes nothing. */
  #isInert(value: Node): boolean {
    let isInert = true;
    walk(value, (node) => {
      const helper = node.is === "call" && this.functions.get(pathOf(node.callee));
      if (helper ? this.#within(helper).has("works") : reachesOut(node, this.guards.isShell)) isInert = false;
    });
    return isInert;
  }
}

const isDeclaration = (value: Node): boolean =>
  /^(function|class|import)$/.test(value.is) ||
  (value.is === "index" && value.of.is === "import") ||
  (value.is === "block" && value.items.length === 0);

/** Whether what is printed calls itself an error or a usage text. */
export function complains(call: Node): boolean {
  let found = false;
  walk(call, (node) => {
    if (node.is === "literal") found ||= COMPLAINT.test(`${node.value}`);
    else if (node.is === "name") found ||= USAGE_NAME.test(node.name);
    else if (node.is === "record") found ||= node.fields.some(([key]) => key === "error");
  });
  return found;
}
