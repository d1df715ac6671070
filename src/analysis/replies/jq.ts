import { operate } from "./operations.js";
import { Value } from "./value.js";

const TOKEN =
  /#.*|"(?:\\\((?:[^()]|\([^()]*\))*\)|\\.|[^"\\])*"|\.\w+|\$\{\w+\}|[$@]?[A-Za-z_]\w*|\d+(?:\.\d+)?|[=!<>]=|\/\/|\S/g;
const INTERPOLATION = /\\\(((?:[^()]|\([^()]*\))*)\)/g;
const OPERATORS = /^(?:[=!<>]=|[<>+*/-]|\/\/|and|or|,)$/;
const CLOSERS = /^(?:[)\]};:]|then|elif|else|end|catch)$/;
const ON_ITEMS = /^(?:map|sort_by|group_by|unique_by|min_by|max_by|any|all)$/;

/** Follows a jq filter from its input to its output. It reads paths, and passes over what it does not know. */
export function traceJq(filter: string, input: Value): Value {
  const tokens = (filter.match(TOKEN) ?? []).filter((token) => !token.startsWith("#")).reverse();
  const take = (token: string) => tokens.at(-1) === token && tokens.pop() !== undefined;
  const isAtEnd = () => tokens.length === 0 || CLOSERS.test(tokens.at(-1) as string);

  function pipeline(context: Value): Value {
    let [source, value] = [context, context];
    while (!isAtEnd()) {
      if (take("|")) source = value;
      else if (take("as")) value = source;
      else if (/^\$/.test(tokens.at(-1) ?? "") && tokens.at(-2) === "|") tokens.pop();
      else value = expression(source);
    }
    return value;
  }

  function expression(context: Value): Value {
    let value = term(context);
    while (OPERATORS.test(tokens.at(-1) ?? "")) {
      const operator = tokens.pop() as string;
      const isLoose = /^(?:,|and|or)$/.test(operator);
      value = operate(
        operator === "//" || operator === "," ? "or" : operator,
        value,
        isLoose ? expression(context) : term(context),
      );
    }
    return value;
  }

  /** Everything up to `closer`, each part applied to `context`. */
  function enclosed(context: Value, closer: string): Value {
    const parts = [pipeline(context)];
    while (tokens.length > 0 && tokens.pop() !== closer) parts.push(pipeline(context));
    return parts.length === 1 ? (parts[0] as Value) : Value.either(...parts.slice(1));
  }

  function term(context: Value): Value {
    let value = isAtEnd() ? new Value() : head(tokens.pop() as string, context);
    for (;;) {
      if (/^\.\w/.test(tokens.at(-1) ?? "")) value = value.read(tokens.pop() as `.${string}`);
      else if (take("[")) value = index(value);
      else if (!take("?") && !(tokens.at(-2) === "[" && take("."))) return value;
    }
  }

  function index(list: Value): Value {
    const inside = tokens.splice(Math.max(tokens.lastIndexOf("]"), 0)).slice(1);
    if (inside.includes(":")) return list.expect("sized");
    if (inside[0]?.startsWith('"')) return fieldOf(list, inside[0]);
    if (/^\d+$/.test(inside[0] ?? "")) list.expect(`index ${Number(inside[0])}`);
    // A variable of jq's holds a key. One of the shell's, with no quotes around it, can only be a number.
    return list.read(/^\$\w/.test(inside[0] ?? "") ? "*" : "[]");
  }

  function head(token: string, context: Value): Value {
    if (token === ".") return tokens.at(-1)?.startsWith('"') ? fieldOf(context, tokens.pop() ?? "") : context;
    if (token.startsWith(".")) return context.read(token as `.${string}`);
    if (token.startsWith('"')) {
      for (const [, inner = ""] of token.matchAll(INTERPOLATION)) traceJq(inner, context);
      return Value.of(token.slice(1, -1));
    }
    if (/^(?:\d|true$|false$)/.test(token)) return Value.of(/^\d/.test(token) ? Number(token) : token === "true");
    if (token === "(") return enclosed(context, ")");
    if (token === "if") return enclosed(context, "end");
    if (token === "[") return take("]") ? Value.listOf([]) : Value.listOf([enclosed(context, "]")]);
    if (token === "{") return object(context);
    return builtIn(token, context);
  }

  function object(context: Value): Value {
    const made = new Value();
    while (tokens.length > 0 && !take("}")) {
      const key = (tokens.pop() as string).replaceAll('"', "");
      if (take(":")) {
        let value = term(context);
        while (!isAtEnd() && tokens.at(-1) !== ",")
          value = take("|") ? term(value) : Value.either(value, term(context));
        made.hold(`.${key}`, value);
      } else if (/^\w/.test(key)) made.hold(`.${key}`, context.read(`.${key}`));
    }
    return made;
  }

  function builtIn(name: string, context: Value): Value {
    const argument = take("(") ? enclosed(ON_ITEMS.test(name) ? context.read("[]") : context, ")") : undefined;
    if (name === "map" && argument) return Value.listOf([argument]);
    if (/^(?:first|last|min_by|max_by)$/.test(name))
      return argument && !name.endsWith("_by") ? argument : context.read("[]");
    if (name === "has" && typeof argument?.literal === "string") context.expect(`has ${argument.literal}`);
    if (name === "join") context.read("[]").expect("text");
    if (name === "select") argument?.expect("tested");
    if (name === "not") context.expect("tested");
    if (name === "length") context.expect("sized");
    if (name === "fromjson") return context.read("json");
    if (name === "to_entries") return Value.listOf([new Value().hold(".value", context.expect("object").read("*"))]);
    if (/^(?:tonumber|floor|round|todate|strftime)$/.test(name)) context.expect("number");
    if (/^(?:split|test|ascii_\w+|[lr]trimstr|g?sub|startswith|endswith)$/.test(name)) context.expect("text");
    return /^(?:select|sort_by|sort|unique_by|unique|reverse|del)$/.test(name) ? context : new Value();
  }

  const output = pipeline(input);
  while (tokens.pop() !== undefined) pipeline(input);
  return output;
}

/** A key that the shell fills in may be any. */
const fieldOf = (object: Value, quoted: string) => object.read(quoted.includes("${") ? "*" : `.${quoted.slice(1, -1)}`);
