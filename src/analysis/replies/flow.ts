import { pickedField } from "../../syntax/command-query.js";
import { Scope, type Signature, Value } from "./value.js";

export interface Call {
  name: string;
  receiver?: Value;
  args: Value[];
  keywords?: Map<string, Value>;
}

const COMMAND_WORDS = 3;

/**
 * How values move through all of a skill's files. It ignores the order of statements and matches functions by
 * name alone: a field too many in a reply does no harm, and one too few stops the skill.
 */
export class Flow {
  /** Whatever is parsed as JSON. */
  readonly replies = new Set<Value>();
  /** Whatever is parsed from a file: JSON, YAML or a table. */
  readonly documents = new Set<Value>();
  readonly outputs = new Map<string, Value>();
  readonly calls: (Call & { result: Value })[] = [];
  readonly functions = new Map<string, Set<Signature>>();
  /** The attributes of `self` and `this`. */
  readonly attributes = new Scope();

  parse(text: Value): Value {
    const reply = text.read("json");
    reply.route = text.route;
    this.replies.add(reply);
    return reply;
  }

  load(): Value {
    const document = new Value();
    this.documents.add(document);
    return document;
  }

  /** Takes a command's words, with undefined for those that are not fixed, and the same as they are written. */
  outputOf(words: (string | undefined)[], written = words.map((word) => word ?? "")): Value {
    const [program, ...rest] = words[0] === "sudo" ? words.slice(1) : words;
    const fixed = rest.filter(
      (word, index) => /^[a-z][\w-]*$/i.test(word ?? "") && !/^-\w$/.test(rest[index - 1] ?? ""),
    );
    const key = program ? [program.split("/").at(-1), ...fixed].slice(0, COMMAND_WORDS).join(" ") : "";
    const output = this.outputs.get(key) ?? new Value();
    this.outputs.set(key, output);
    const field = pickedField(written);
    const isVariable = written.some((word) => word.replaceAll("{", "").includes(`$${field}`));
    return field && !isVariable ? output.read(`pick ${field}`) : output;
  }

  /** Notes the name that a value is given, if it is a function. */
  define(name: string, { signature }: Value): void {
    if (signature) this.functions.set(name, (this.functions.get(name) ?? new Set()).add(signature));
  }

  /** The function may be defined further on, or in another file, so calls are linked at the end. */
  call(call: Call): Value {
    const result = Value.madeFrom([call.receiver ?? [], call.args, [...(call.keywords?.values() ?? [])]].flat());
    this.calls.push({ ...call, result });
    return result;
  }
}
