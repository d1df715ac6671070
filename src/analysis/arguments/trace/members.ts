import { newParser, runParser } from "../parsers/argparse.js";
import { argumentAt, argumentsAfter, compare, declaredOption, gatheredOption } from "./arguments.js";
import type { Command } from "./command.js";
import { storedAt } from "./home-files.js";
import { isTable, noteChoices } from "./operations.js";
import type { Tracer } from "./tracer.js";
import { noteDefault } from "./uses.js";
import { itemsOf, numberOf, textOf, type Value } from "./values.js";

// What a key or a slice of a value is.

export function memberOf(tracer: Tracer, of: Value, key: Value): Value {
  const { found } = tracer;
  const name = textOf(key);
  switch (of?.is) {
    case "global":
      return globalMember(tracer, of.path, name);
    case "arguments":
      found.acts ||= tracer.stack.length === 0;
      return argumentAt(found, of, key);
    case "list":
      return of.items.at(numberOf(key) ?? of.items.length);
    case "options":
      return name === "_" ? { is: "arguments", from: 0 } : declaredOption(found, of.command, name ?? "");
    case "parser":
      if (name === "argv") return runParser(tracer, of.command);
      return name === "args" ? { is: "arguments", from: 0 } : undefined;
    case "input":
      return of.key.place.at === "flag" && numberOf(key) === 1 ? of : undefined;
    case "stored":
      return name === undefined ? undefined : storedAt(of, name);
    case "class":
      return of.methods.find((method) => method.node.name === name);
    case "record": {
      if (key?.is === "input" && !isTable(of)) return noteChoices(found, key, [...of.fields.keys()]);
      if (key?.is === "input") {
        const cases = [...of.fields].flatMap(([word, value]): [Command, Value][] => {
          const command = compare(found, key, [word])?.command;
          return command ? [[command, value]] : [];
        });
        return { is: "dispatch", cases };
      }
      const field = of.fields.get(name ?? "");
      if (of.options && name && (!field || field.is === "literal")) {
        const option = gatheredOption(tracer, name);
        if (field) noteDefault(found, option, field);
        return option;
      }
      return field?.is === "function" ? { ...field, self: of } : field;
    }
    default:
      return undefined;
  }
}

function globalMember(tracer: Tracer, of: string, name: string | undefined): Value {
  if (name === undefined) return undefined;
  const path = name === "default" || name === "promises" ? of : `${of}.${name}`;
  if (/^(process\.env|Bun\.env|os\.environ)$/.test(of) && /^[A-Z_][A-Z\d_]*$/.test(name)) {
    const input = tracer.found.variable(name);
    if (of === "os.environ" && input?.is === "input") tracer.found.require([input]);
    return input;
  }
  const skipped = { "sys.argv": 1, "process.argv": 2, "Bun.argv": 2, "Deno.args": 0 }[path];
  if (skipped !== undefined) {
    const given = tracer.arguments;
    return given?.is === "arguments"
      ? argumentsAfter(given, -skipped)
      : { is: "list", items: [...Array<Value>(skipped).fill(undefined), ...itemsOf(given)] };
  }
  if (/^(sys|process|Bun)\.stdin$/.test(path)) return tracer.found.context.fed ? undefined : tracer.found.stdin();
  if (path === "commander.program")
    return tracer.modules.get(path) ?? tracer.modules.set(path, newParser(tracer, "commander")).get(path);
  return { is: "global", path };
}

export function sliceOf(of: Value, from: number | undefined): Value {
  if (of?.is === "arguments") return argumentsAfter(of, from ?? 0);
  if (of?.is === "word") return { ...of, cut: true };
  if (of?.is !== "list" || from === undefined) return undefined;
  const items = of.items.slice(from);
  return items[0]?.is === "arguments" ? items[0] : { is: "list", items };
}
