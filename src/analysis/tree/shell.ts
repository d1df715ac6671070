import type { Command, Redirection, SyntaxNode, Word } from "unbash";
import { print } from "unbash/printer";
import type { Code } from "../../syntax/parse-once.js";
import { parseShell } from "../../syntax/shell.js";
import {
  assign,
  block,
  branches,
  call,
  list,
  literal,
  type Module,
  member,
  NOTHING,
  type Node,
  name,
  operation,
} from "./node.js";

/** Variables are named with their `$`, apart from functions. The arguments are the list `$@`. */
export function readShell(code: Code): Module {
  const script = parseShell(code);
  const lines = () => code.text.split("\n").filter((line) => !/^\s*(#|$)/.test(line));
  return { body: lower(script), bare: script.errors ? lines().join("\n") : print(script) };
}

const ARGUMENTS = name("$@");
const all = (nodes: readonly SyntaxNode[]) => nodes.map(lower);

export function lower(node: SyntaxNode | undefined): Node {
  switch (node?.type) {
    case "Script":
    case "CompoundList":
      return block(all(node.commands));
    case "Statement":
      return lower(node.command);
    case "Subshell":
    case "BraceGroup":
      return lower(node.body);
    case "Redirected":
      return redirected(lower(node.command), node.redirects);
    case "Pipeline": {
      const piped = all(node.commands).reduce((before, next) => ({
        is: "block",
        items: [assign(name("$|"), before), { is: "block", items: [next], fed: true }],
      }));
      return node.prefixes.some((prefix) => prefix.type === "Negation") ? operation("not", piped) : piped;
    }
    case "AndOr":
      return all(node.commands).reduce((left, right, at) =>
        operation(node.operators[at - 1] === "&&" ? "and" : "or", left, right),
      );
    case "If":
      return [node, ...node.elif].reduceRight<Node>(
        (otherwise, branch) => ({ is: "if", test: lower(branch.clause), body: lower(branch.then), otherwise }),
        lower(node.else),
      );
    case "Case": {
      const subject = lower(node.word);
      return branches(node.items.map((item) => ({ test: matches(subject, item.pattern), body: lower(item.body) })));
    }
    case "For":
      return {
        is: "loop",
        target: name(`$${node.name.value}`),
        over: node.wordlist ? list(node.wordlist.map(argument)) : ARGUMENTS,
        body: lower(node.body),
      };
    case "While":
      return { is: "loop", test: lower(node.clause), body: lower(node.body) };
    case "ArithmeticFor":
      return { is: "loop", body: block([lower(node.initialize), lower(node.test), lower(node.body)]) };
    case "Function":
      return assign(name(node.name.value), {
        is: "function",
        name: "",
        params: [{ target: { is: "spread", of: ARGUMENTS } }],
        body: { is: "return", value: lower(node.body) },
      });
    case "Command":
      return redirected(command(node), node.redirects);
    case "Assignment":
      return assignment(node, false);
    case "Word":
    case "HereDocBody":
      return node.parts ? joined(all(node.parts)) : literal(node.type === "Word" ? node.value : node.text);
    case "DoubleQuoted":
      return joined(all(node.parts));
    case "Literal":
    case "SingleQuoted":
    case "AnsiCQuoted":
    case "Glob":
      return literal(node.value);
    case "SimpleExpansion":
      return variable(node.text.slice(1));
    case "ParameterExpansion":
      return expansion(node);
    case "CommandExpansion":
    case "ProcessSubstitution":
      return { is: "block", items: all(node.script?.commands ?? []), captured: true };
    case "TestCommand":
    case "TestGroup":
    case "ArithmeticCommand":
    case "ArithmeticExpansion":
    case "ArithmeticGroup":
      return lower(node.expression);
    case "TestNot":
      return operation("not", lower(node.operand));
    case "TestLogical":
      return all(node.operands).reduce((left, right) => operation(node.operator === "&&" ? "and" : "or", left, right));
    case "TestUnary":
      return test([node.operator, node.operand]);
    case "TestBinary":
      return test([node.left, node.operator, node.right]);
    case "ArithmeticBinary":
      if (node.operator === "=" && node.left.type === "ArithmeticWord")
        return assign(name(`$${node.left.value}`), lower(node.right), false);
      return operation(/^[<>]/.test(node.operator) ? "<" : node.operator, lower(node.left), lower(node.right));
    case "ArithmeticWord":
      return /^\d+$/.test(node.value)
        ? literal(Number(node.value))
        : call("#int", node.parts ? joined(all(node.parts)) : variable(node.value.replace(/^\$/, "")));
    default:
      return NOTHING;
  }
}

const joined = (parts: Node[]): Node => (parts.length === 1 && parts[0] ? parts[0] : { is: "template", parts });

function variable(parameter: string): Node {
  if (/^[1-9]\d*$/.test(parameter)) return member(ARGUMENTS, Number(parameter) - 1);
  if (parameter === "#") return member(ARGUMENTS, "length");
  if (parameter === "0") return literal("script");
  return parameter === "*" ? { is: "call", callee: member(ARGUMENTS, "join"), args: [] } : name(`$${parameter}`);
}

function expansion({
  parameter,
  prefix,
  index,
  operation: change,
}: Extract<SyntaxNode, { type: "ParameterExpansion" }>): Node {
  if (prefix) return prefix === "#" ? member(variable(parameter), "length") : NOTHING;
  const isElement = index && /^\d+$/.test(index.value);
  const value = isElement ? member(variable(parameter), Number(index.value)) : variable(parameter);
  if (change?.type === "Slice" && /^[@*]$/.test(parameter))
    return { is: "slice", of: ARGUMENTS, from: literal(Number(change.offset.value) - 1) };
  if (change?.type === "Remove" && change.operand.text.includes("="))
    return { is: "call", callee: member(value, "split"), args: [] };
  if (change?.type !== "Default") return value;
  if (change.operator.endsWith("?")) return operation("or", value, call("exit", lower(change.operand)));
  if (change.operator.endsWith("+")) return block([value, lower(change.operand)]);
  const defaulted = operation("or", value, lower(change.operand));
  return change.operator.endsWith("=") ? assign(value, defaulted, false) : defaulted;
}

function argument(word: Word): Node {
  return /^"?\$(@|\{@[^}]*\}|\{\w+\[@\][^}]*\})"?$/.test(word.text) ? { is: "spread", of: lower(word) } : lower(word);
}

function assignment(
  { name: variable, value, append }: Extract<SyntaxNode, { type: "Assignment" }>,
  declares: boolean,
): Node {
  const target = name(`$${variable}`);
  if (value.type === "Word") return assign(target, lower(value), declares);
  const items = value.elements.map(argument);
  return append ? { is: "call", callee: member(target, "push"), args: items } : assign(target, list(items), declares);
}

function command(node: Command): Node {
  const words = node.args.filter((arg) => arg.type === "Word");
  const program = node.name?.value ?? "";
  const isLocal = /^(local|declare|typeset)$/.test(program);
  const assignments = [...node.prefix, ...node.args].flatMap((part) =>
    part.type === "Assignment" ? assignment(part, isLocal) : [],
  );
  const declare = (variables: Word[], value: Node) =>
    variables.filter((word) => /^\w+$/.test(word.value)).map((word) => assign(name(`$${word.value}`), value, isLocal));
  if (!node.name || program === "export" || program === "readonly") return block(assignments);
  if (isLocal) return block([...declare(words, literal(null)), ...assignments]);
  if (program === "shift")
    return assign(
      ARGUMENTS,
      { is: "slice", of: ARGUMENTS, from: literal(words[0] ? Number(words[0].value) || 0 : 1) },
      false,
    );
  if (program === "[" || program === "test") return test(words.filter((word) => word.value !== "]"));
  if (/^(read|mapfile|readarray)$/.test(program)) {
    const isPrompt = words.some((word) => /^-\w*[psn]/.test(word.value));
    return block(declare(words, isPrompt ? literal(null) : call("cat")));
  }
  if (program === "getopts" && words[1])
    return block([assign(name(`$${words[1].value}`), call("getopts", lower(words[0])), false)]);
  const callee = /^[\w.:-]+$/.test(program) ? name(program) : name("exec");
  const args = [...(callee.is === "name" && callee.name !== program ? [node.name] : []), ...words].map(argument);
  const script = node.redirects.flatMap((redirect) => (redirect.type === "HereDoc" ? lower(redirect.body) : []));
  return block([...assignments, { is: "call", callee, args, named: script.map((text) => ["<<", text]) }]);
}

function redirected(body: Node, redirects: readonly Redirection[]): Node {
  return redirects.reduce((inner, redirect): Node => {
    if (redirect.type === "HereDoc") return { is: "block", items: [inner], fed: true };
    const target = lower(redirect.target);
    if (/^(&?>>?|>\|)$/.test(redirect.operator)) return block([call("#write", target), inner]);
    if (redirect.operator !== "<" && redirect.operator !== "<<<") return inner;
    const isFile = redirect.operator === "<" && !redirect.target?.text.startsWith("<(");
    return block([
      assign(name("$|"), isFile ? call("cat", target) : target),
      { is: "block", items: [inner], fed: true },
    ]);
  }, body);
}

/** Whether the subject matches a glob: `-*` and `--name=*` ask what it starts with, and `*` asks nothing. */
export function matches(subject: Node, patterns: readonly Word[]): Node {
  const prefixes = patterns.filter((pattern) => /^[^*]+\*$/.test(pattern.value) && !/["']$/.test(pattern.text));
  const exact = patterns.filter((pattern) => !/[*?[]/.test(pattern.value));
  const tests = prefixes.map(
    (prefix): Node => ({
      is: "call",
      callee: member(subject, "startsWith"),
      args: [literal(prefix.value.slice(0, -1))],
    }),
  );
  const globs = patterns.map((pattern) => pattern.value).filter((pattern) => /[*?[]/.test(pattern));
  const isAmong = operation("in", subject, { is: "list", items: all(exact), globs });
  return tests.reduce((left, right) => operation("or", left, right), isAmong);
}

function test(parts: (Word | string)[]): Node {
  const [first, second, third] = parts.map((part) => (typeof part === "string" ? part : part.value));
  const operand = (at: number) => lower(typeof parts[at] === "string" ? undefined : parts[at]);
  if (first === "!") return operation("not", test(parts.slice(1)));
  if (parts.length === 2 && first === "-z") return operation("not", operand(1));
  if (parts.length === 2) return first === "-n" ? operand(1) : call(`#test${first}`, operand(1));
  const pattern = parts[2];
  if (second === "=~") return { is: "call", callee: member(literal(third ?? ""), "test"), args: [operand(0)] };
  if (/^(==?|!=)$/.test(second ?? "") && typeof pattern === "object") {
    const equal = pattern.value.includes("$")
      ? operation("==", operand(0), operand(2))
      : matches(operand(0), [pattern]);
    return second === "!=" ? operation("not", equal) : equal;
  }
  if (!/^-(eq|ne|[lg][te])$/.test(second ?? "")) return block(parts.map((_, at) => operand(at)));
  const number = (at: number) =>
    /^\d+$/.test([first, second, third][at] ?? "")
      ? literal(Number([first, second, third][at]))
      : call("#int", operand(at));
  return operation({ "-eq": "==", "-ne": "!=" }[second ?? ""] ?? "<", number(0), number(2));
}
