import { file } from "../hint.js";
import { joinArguments } from "./arguments.js";
import type { Findings } from "./findings.js";
import { hintOfCall, hintOfPattern } from "./library-hints.js";
import { runProcess } from "./programs.js";
import type { Tracer } from "./tracer.js";
import { elementOf, type Invocation, known, sketchOf, textOf, typedOf, type Value } from "./values.js";

// Calls into libraries: what they do to the inputs, and what they hand back.

/** Calls that hand back their subject, as far as its kind goes. */
const TRANSPARENT =
  /(^|\.)(str|String|Path|resolve|abspath|realpath(Sync)?|normpath|normalize|expanduser|absolute|strip|rstrip|lstrip|trim|lower|upper|to(Lower|Upper)Case|toString|decode|list|tuple|sorted|iter|Array\.from|Set|set|frozenset|freeze|vars|hideBin|int|#int|float|Number|parseInt|parseFloat|read|readlines|splitlines|StringIO|dedent|keys)$/;
const PROCESS =
  /^(subprocess\.\w+|os\.(system|popen)|asyncio\.create_subprocess_\w+|child_process\.\w+|execa(\.\w+)?|Bun\.spawn\w*|(\w+\.)?\$)$/;
const EXIT = /^((sys|os|process|Deno)\.)?(_?exit|quit)$/;
const SERVER = /(^|\.)(listen|serve_forever|uvicorn\.run|FastMCP|stdio_server|StdioServerTransport|run_polling|Flask)$/;

export function libraryCall(tracer: Tracer, call: Invocation): Value {
  const { found } = tracer;
  const { path, method, receiver, args, named } = call;
  const [first, second] = args;
  if (EXIT.test(path)) found.exits++;
  if (SERVER.test(path)) found.serves = true;
  switch (path) {
    case "os.environ.get":
    case "os.getenv":
      return variableOr(found, first, second ?? named.get("default"), args.length > 1);
    case "len":
      return first?.is === "arguments" ? { is: "count" } : undefined;
    case "getattr":
      return tracer.index(first, second);
    case "enumerate":
      if (first?.is !== "arguments") return undefined;
      return { is: "list", items: [{ is: "list", items: [{ is: "cursor", ahead: 0 }, elementOf(first)] }] };
    case "all":
      return first;
    case "map":
      tracer.apply(first, [elementOf(second)]);
      return second;
    case "yargs/helpers.hideBin":
      return { is: "arguments", from: 0 };
    case "fileinput.input":
      return filesOrStdin(found, first ?? named.get("files"));
    case "os.homedir":
    case "pathlib.Path.home":
      return known("~");
    case "os.getcwd":
    case "pathlib.Path.cwd":
    case "process.cwd":
      found.asksDirectory = true;
      return known(".");
  }
  if (first?.is === "stored" && /^(json\.loads?|JSON\.parse)$/.test(path)) return first;
  if (path === "input" && args.length === 0) return found.stdin(false);
  if (path === "shutil.which" && textOf(first)) found.commands.add(textOf(first) ?? "");
  if (PROCESS.test(path)) return runProcess(tracer, call);
  if (method === "join" && textOf(receiver) !== undefined) {
    if (first?.is === "arguments") return joinArguments(found, first);
    return first?.is === "input" ? first : undefined;
  }
  if (method === "test" || /^re\.(full)?match$/.test(path)) {
    const [pattern, tested] = method === "test" ? [receiver, first] : [first, second];
    const hint = hintOfPattern(sketchOf(pattern));
    if (hint) found.hint(tested, hint);
  }
  if (args.length > 1 && /(^|\.)path\.(join|resolve)$/.test(path))
    return textOf(first) === "." && second?.is === "input" ? second : inside(found, first, args.slice(1));
  return callOnSubject(tracer, call);
}

/** The subject is the first argument, or the receiver of a method. */
function callOnSubject(tracer: Tracer, call: Invocation): Value {
  const { found } = tracer;
  const { path, method, receiver, args } = call;
  const [first, second] = args;
  const isMethod =
    receiver?.is === "input" ||
    receiver?.is === "stored" ||
    (receiver?.is === "literal" && !/^(test|format|join)$/.test(method));
  const subject = isMethod ? receiver : first;
  if (/^(open|io\.open|codecs\.open|\.open|fs\.open(Sync)?)$/.test(path)) {
    const mode = textOf(call.named.get("mode") ?? (isMethod ? first : second)) ?? "r";
    return found.use(subject, /[wax]/.test(mode) ? { role: "output" } : file());
  }
  const hint = subject || found.asksDirectory ? hintOfCall(call) : undefined;
  if (!subject && hint?.role === "path" && hint.kinds?.[0] === "folder") found.workFolder ??= "folder";
  const isWritten = hint?.role === "path" && /^[wax][bt]?(:\w+)?$/.test(textOf(second) ?? "");
  const result = hint && found.use(subject, isWritten ? { ...hint, role: "output" } : hint);
  if (!subject) return result;

  if (isMethod && /^(starts|ends)[wW]ith$/.test(method)) {
    if (/^http/.test(textOf(first) ?? "")) found.hint(subject, { kinds: ["url"] });
  }
  // What follows the "=" of `--flag=value` is still that flag's value.
  const isFlag = receiver?.is === "input" && receiver.key.place.at === "flag";
  if (isFlag && /^(split|slice|substring|replace)$/.test(method) && (textOf(first) ?? "=").includes("="))
    return receiver;
  if (subject.is === "input" && subject.form === "content" && /^(split|filter|map|join|on|buffer)$/.test(method)) {
    for (const arg of args) tracer.apply(arg, [subject]);
    return subject;
  }
  const changesLiteral = subject.is === "literal" && /int|float|Number|Case|lower|upper/.test(method);
  return TRANSPARENT.test(path) && !changesLiteral ? subject : result;
}

/** `fileinput` reads the files that the arguments name, or else standard input. */
function filesOrStdin(found: Findings, files: Value): Value {
  const named = found.inputOf(found.use(files?.is === "input" ? files : found.positional(0), file()));
  const piped = found.stdin();
  return named && { ...piped, owners: [named, piped].flatMap((input) => found.parametersOf(input)) };
}

/** A path built on `base`. */
export function inside(found: Findings, base: Value, rest: Value[]): Value {
  const input = found.inputOf(base);
  if (input) return input.form === "content" ? undefined : { ...input, form: "inside" };
  const parts = [base, ...rest].map(textOf);
  return parts.includes(undefined) ? undefined : known(parts.join("/"));
}

function variableOr(found: Findings, name: Value, fallback: Value, hasFallback: boolean): Value {
  const variable = textOf(name);
  if (!variable) return undefined;
  const input = found.variable(variable);
  if (hasFallback) noteDefault(found, input, fallback);
  return input;
}

/** An empty fallback only postpones a check. One that cannot be worked out still makes the input optional. */
export function noteDefault(found: Findings, value: Value, fallback: Value): void {
  const input = found.inputOf(value);
  if (!input || input.form) return;
  if (fallback?.is === "literal") {
    const text = typedOf(fallback);
    if (text) found.note(input, { required: false, default: text, takesValue: true });
  } else if (fallback?.is === "input" && fallback.key.place.at === "env") found.note(input, { required: false });
  else found.note(input, { required: false, hasFallback: true });
}
