import type { Hint } from "../hint.js";
import { addParameter, type Parameter, type Parser, parameterAt, type WorkFolder } from "../signature.js";
import { Command } from "./command.js";
import { type Stored, storedAt } from "./home-files.js";
import { type Input, known, numberOf, textOf, type Value } from "./values.js";

/** Where in the script the trace is. */
export interface Context {
  command: Command;
  /** The flag that the enclosing branch handles. */
  flag?: Input | "any";
  /** How many conditions lie between here and the subcommand. */
  conditions: number;
  /** Within a loop over the arguments: its conditions on entry, and the variables that it has put positionals in. */
  loop?: { conditions: number; positionals: string[] };
  /** Under a test of how many arguments there are. */
  counted?: boolean;
  /** The inputs that are absent here. */
  missing?: Input[];
  /** Whether standard input is a pipe or a file of the script's own. */
  fed?: boolean;
}

/** What a trace learns. */
export class Findings {
  readonly root = new Command();
  context: Context = { command: this.root, conditions: 0 };
  readonly variables: Parameter[] = [];
  readonly commands = new Set<string>();
  /** Relative paths that it opens or passes to a command. */
  readonly paths = new Set<string>();
  /** Its keys are the paths of the files that the script reads there. */
  readonly home: Stored = { is: "stored", keys: new Map(), depth: 0 };
  /** Parsers that were built and not yet run. */
  readonly parsers = new Set<Command>();
  parser?: Parser;
  workFolder?: WorkFolder;
  /** The input that the script last changed directory to. */
  directory: Value;
  asksDirectory = false;
  exits = 0;
  acts = false;
  serves = false;

  within<T>(changes: Partial<Context>, run: () => T): T {
    const outer = this.context;
    this.context = { ...outer, ...changes };
    try {
      return run();
    } finally {
      this.context = outer;
    }
  }

  positional(position: number): Input {
    const input = inputAt(parameterAt({ at: "positional" }, { position }));
    this.note(input, this.context.counted ? { required: false } : {});
    return input;
  }

  flag(spellings: string[], known: Partial<Parameter> = {}): Input {
    const flag = spellings.find((spelling) => spelling.length > 2) ?? spellings[0] ?? "";
    const input = inputAt(parameterAt({ at: "flag", flag }, { spellings }));
    for (const parameter of this.parametersOf(input)) {
      parameter.spellings = [...new Set([...parameter.spellings, ...spellings])];
      if (!parameter.declared) Object.assign(parameter, known);
    }
    return input;
  }

  /** `-o` or `--out`: two spellings of one flag. */
  sameFlag(one: Input, other: Input): Input {
    const { parameters } = this.context.command;
    const [long, short] = one.key.spellings.some((spelling) => spelling.length > 2) ? [one, other] : [other, one];
    const [kept, dropped] = [long, short].flatMap((input) => this.parametersOf(input));
    if (dropped && dropped !== kept && !dropped.declared) parameters.splice(parameters.indexOf(dropped), 1);
    const merged = this.flag([...long.key.spellings, ...short.key.spellings]);
    return { ...merged, key: { ...merged.key, position: one.key.position } };
  }

  variable(variable: string): Value {
    if (variable === "HOME") return known("~");
    const input = inputAt(parameterAt({ at: "env", variable }));
    this.note(input, {});
    return input;
  }

  stdin(isNeeded = this.context.conditions === 0): Input {
    const input = inputAt(parameterAt({ at: "stdin" }));
    this.note(input, isNeeded ? { required: true } : {});
    return { ...input, form: "content" };
  }

  /** The input that a value stands for, if any. */
  inputOf(value: Value): Input | undefined {
    if (value?.is === "input") return value;
    if (value?.is !== "word") return undefined;
    const { flag } = this.context;
    if (flag && flag !== "any" && (value.ahead > 0 || value.cut))
      return this.flag(flag.key.spellings, { takesValue: true });
    if (flag || value.ahead > 0 || value.cut || value.letter || !value.each) return undefined;
    return this.rest(value.from);
  }

  /** All the positionals from one on. */
  rest(from: number): Input {
    const input = this.positional(Math.max(from, 0));
    this.note(input, { variadic: true });
    return input;
  }

  /** What seemed any number of positionals turns out to be so many of one kind. */
  unpack(from: number, count: number): void {
    const rest = this.context.command.parameters.find(({ position, variadic }) => position === from && variadic);
    if (!rest) return;
    rest.variadic = undefined;
    for (let at = from + 1; at < from + count; at++)
      for (const hint of rest.hints) this.hint(this.positional(at), hint);
  }

  parametersOf({ key, owners }: Input): Parameter[] {
    if (key.place.at === "env")
      return [
        this.variables.find(({ names }) => key.place.at === "env" && names[0] === key.place.variable) ??
          addParameter(this.variables, { ...key, names: [key.place.variable] }),
      ];
    return owners ?? [this.context.command.parameter(key)];
  }

  /** Records what is not yet known of an input. */
  note(input: Input | undefined, known: Partial<Parameter>): void {
    for (const parameter of input ? this.parametersOf(input) : []) {
      for (const [field, value] of Object.entries(known))
        if (Reflect.get(parameter, field) === undefined) Reflect.set(parameter, field, value);
    }
  }

  name(input: Input, name: string): void {
    const isTelling =
      !/^#|^\$?(\||\w|args?\d?|argv|val|value|result|res|raw|next|self|this|opt|data|param|item|rest|params)$/i.test(
        name,
      );
    if (input.form || !isTelling) return;
    for (const { names } of this.parametersOf(input)) if (names.length < 3 && !names.includes(name)) names.push(name);
  }

  /** What is done to a value's content says what it holds, and not how it arrives. */
  hint(value: Value, hint: Hint): void {
    const input = this.inputOf(value);
    if (!input) return;
    const kinds = hint.kinds?.map((kind) =>
      input.form === "content" && /^(count|number)$/.test(kind) ? "numbers" : kind,
    );
    const ofPart: Hint =
      input.form === "inside" ? { role: hint.role === "value" ? undefined : hint.role, kinds: ["folder"] } : { kinds };
    const meant = input.form ? ofPart : hint;
    for (const { hints } of this.parametersOf(input)) if (hints.length < 12) hints.push(meant);
  }

  /** Records a use of a value. Reading a file gives its content. */
  use(subject: Value, hint: Hint): Value {
    const text = textOf(subject);
    if (hint.role === "path" && (numberOf(subject) === 0 || text === "/dev/stdin")) return this.stdin();
    if (text && hint.role !== "value" && hint.role !== "output") this.paths.add(text);
    if (text?.startsWith("~/") && hint.role === "path" && hint.kinds?.[0] !== "folder")
      return /^~\/[\w./-]*$/.test(text) ? storedAt(this.home, text) : undefined;
    if (text === "." && hint.role === "path") this.workFolder ??= "folder";
    this.hint(subject, hint);
    const input = this.inputOf(subject);
    return input && hint.role === "path" && input.form !== "inside" ? { ...input, form: "content" } : undefined;
  }

  require(inputs: Input[]): void {
    for (const input of inputs) {
      if (
        input.form ||
        (this.context.conditions > 0 && input.key.place.at !== "env") ||
        (this.context.flag && input.key.place.at !== "env")
      )
        continue;
      for (const parameter of this.parametersOf(input))
        if (parameter.default === undefined && !parameter.hasFallback) parameter.required = true;
    }
  }
}

export const inputAt = (key: Parameter): Input => ({ is: "input", key });
