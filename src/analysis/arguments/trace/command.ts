import { isCommandName, isVerb } from "../names.js";
import {
  addParameter,
  isSameInput,
  MAX_PARAMETERS,
  type Parameter,
  parameterAt,
  type Signature,
} from "../signature.js";

export const MAX_SIGNATURES = 100;
const MAX_CHILDREN = 500;

/** A script or one of its subcommands, with what has been learned of its inputs. */
export class Command {
  readonly parameters: Parameter[] = [];
  readonly children: Command[] = [];
  /** A parser's inputs by the name that the code reads them under. */
  readonly byVariable = new Map<string, Parameter>();
  readonly alternatives: Parameter[] = [];
  /** What runs once a parser has chosen it. */
  readonly handlers: (() => void)[] = [];
  parent?: Command;
  /** The input that chooses among its children. */
  chooser?: Parameter;
  /** The position of its first own positional. */
  start = 0;
  /** Whether a parser declares it, as opposed to a comparison in the code suggesting it. */
  declared = false;

  constructor(public names: string[] = []) {}

  /** Its own record of an input. */
  parameter(key: Parameter): Parameter {
    const { place, position, spellings } = key;
    return (
      this.parameters.find((own) => isSameInput(own, key)) ??
      addParameter(this.parameters, parameterAt(place, { position, spellings }))
    );
  }

  /** A positional gets its position when the parser is run. */
  declare(parameter: Parameter, variable: string): Parameter {
    parameter.declared = true;
    if (this.parameters.length < MAX_PARAMETERS) this.parameters.push(parameter);
    this.byVariable.set(variable, parameter);
    return parameter;
  }

  child(names: string[]): Command {
    return (
      this.children.find((child) => child.names.length === names.length && child.names[0] === names[0]) ??
      this.add(new Command(names))
    );
  }

  add(child: Command): Command {
    if (this.ancestry.includes(child) || this.children.includes(child)) return child;
    child.parent = this;
    child.start = this.start + (this.chooser?.place.at === "flag" ? 0 : 1);
    if (this.children.length < MAX_CHILDREN) this.children.push(child);
    return child;
  }

  /** Itself first, the script last. */
  get ancestry(): Command[] {
    return [this, ...(this.parent?.ancestry ?? [])];
  }

  get descendants(): Command[] {
    return this.children.flatMap((child) => [child, ...child.descendants]);
  }

  /** Takes over what a parser declares, and numbers the positionals. */
  adopt(parser: Command): void {
    this.parameters.unshift(...parser.parameters.splice(0));
    this.alternatives.push(...parser.alternatives);
    for (const [variable, parameter] of parser.byVariable) this.byVariable.set(variable, parameter);
    this.chooser ??= parser.chooser;
    for (const child of parser.children.splice(0)) this.add(child);
    this.#number();
  }

  #number(): void {
    let next = this.start;
    for (const parameter of this.parameters) {
      if (parameter.declared && parameter.place.at === "positional") parameter.position = next++;
    }
    if (this.chooser?.place.at === "positional") this.chooser.position = next;
    for (const child of this.children.filter((one) => one.declared)) {
      child.start = next + 1;
      child.#number();
    }
  }

  /** One comparison with a word is a special case of a value; several, or one under a telling name, are subcommands. */
  get hasSubcommands(): boolean {
    const chooser =
      this.chooser &&
      this.ancestry.flatMap((one) => one.parameters).filter((own) => this.chooser && isSameInput(own, this.chooser));
    if (
      this.children.some((child) => child.declared) ||
      chooser?.some((own) => [...own.names, ...own.spellings].some(isCommandName))
    )
      return this.children.length > 0;
    // Below a subcommand, a value with a name of its own, such as a priority, is a choice.
    if (this.parent && chooser?.some((own) => own.names.length > 0)) return false;
    return this.children.flatMap((child) => child.names).length > 1 && !this.#choosesValue;
  }

  /** `dev|staging|prod` are let through by one test and then run the same code, but for one special case at most. */
  get #choosesValue(): boolean {
    const [all, ...special] = this.children.toSorted((a, b) => b.names.length - a.names.length);
    return (
      !!all &&
      !all.names.some(isVerb) &&
      special.length < Math.min(2, all.names.length - 1) &&
      special.every(({ names }) => names.every((name) => all.names.includes(name)))
    );
  }

  signatures(words: string[] = [], inherited: Parameter[] = []): Signature[] {
    const parameters: Parameter[] = [];
    const folded = this.hasSubcommands
      ? []
      : this.descendants.flatMap((child) => child.parameters.map((one) => ({ ...one, required: undefined })));
    for (const parameter of [...this.parameters, ...folded]) addParameter(parameters, parameter);
    if (this.chooser && this.children.length > 0 && !this.hasSubcommands)
      addParameter(parameters, { ...this.chooser, compared: this.children.flatMap((child) => child.names) });
    const own = new Set(parameters);
    for (const parameter of inherited) {
      const merged = addParameter(parameters, parameter);
      // `[command, a, b] = arguments` gives every subcommand both, though it may use neither.
      if (!parameter.declared && !own.has(merged) && parameter.position !== undefined && parameter.hints.length === 0)
        merged.isUntouched = true;
    }
    const signature: Signature = { words, parameters, alternatives: this.alternatives };
    if (!this.hasSubcommands) return [signature];

    const flag = this.chooser?.place.at === "flag" ? [this.chooser.place.flag] : [];
    const merged = new Map<string, Signature>();
    for (const child of this.children) {
      const passed = parameters.map((parameter) => {
        const isLeading = child.declared && parameter.declared && parameter.place.at !== "env";
        return isLeading ? { ...parameter, before: (parameter.before ?? 0) + 1 } : parameter;
      });
      for (const name of child.names) {
        if (merged.size > MAX_SIGNATURES) break;
        const isAlias = child.declared
          ? name !== child.names[0]
          : name.length < 4 && child.names.some((other) => other.length > name.length + 1);
        for (const one of child.signatures([...words, ...flag, name], passed)) {
          const same = merged.get(one.words.join(" "));
          if (same)
            for (const parameter of one.parameters)
              Object.assign(addParameter(same.parameters, parameter), parameter.required && { required: true });
          else merged.set(one.words.join(" "), { ...one, isAlias: isAlias || one.isAlias });
        }
      }
    }
    return [signature, ...merged.values()];
  }
}
