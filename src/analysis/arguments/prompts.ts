// Read off the text, so that it serves the languages that are not traced as well.

const READ =
  /(?<!while .*|\| *)\bread(?: +(?:-\w*[pnNtd] *(?:"[^"]*"|'[^']*'|\S+)|-\w+))*(?: +(\w+))? *(?:$|[;|&#])|(?:(\w+)\)? *:?= *[^=]{0,30})?(?:(?<![\w.])input\(|\bstdin\.readline\(|\.question\(|(?<![\w.])(?:ask|prompt|question)\(|<STDIN>|\bgets\b)/;
const MAY_READ = /read|input|question|ask|prompt|STDIN|gets/;
const ASKS = /confirm|\bsure\b|proceed|continue|\b(re-?)?type\b|\by(es)?\/no?\b|really|确认|继续/i;
const AGREES = /^y(es)?$/i;
const LINES_AFTER = 8;

/** What must be typed at each confirmation that the code asks for. `{{name}}` stands for one of the code's variables. */
export function promptsIn(code: string): string[] {
  if (!/\bread\b|input\(|readline|STDIN|\bgets\b|prompt\(/.test(code)) return [];
  const lines = code.split("\n").map((line) => (line.length > 400 ? "" : line));
  return lines.flatMap((line, at) => {
    if (/\b(click|typer)\.confirm\(/.test(line)) return ["y"];
    const read = MAY_READ.test(line) && READ.exec(line);
    if (!read) return [];
    const isShell = read[0].startsWith("read");
    const reply = read[1] ?? read[2] ?? (isShell ? "REPLY" : /\(?(\w+)\)? *=>/.exec(line)?.[1]);
    const after = [line.slice(read.index + read[0].length), ...lines.slice(at + 1, at + LINES_AFTER)];
    const from = reply
      ? after.findIndex((one) =>
          new RegExp(`\\b${reply}\\b.*(${TESTS})|(case|test\\(|includes\\() ?"?\\$?\\{?${reply}\\b`).test(one),
        )
      : -1;
    const test = from >= 0 ? after.slice(from).join("\n") : (after[0] ?? "");
    const start = from >= 0 ? test.search(new RegExp(`\\b${reply}\\b`)) : test.search(/["']\)|^\)|^ *[=!e.]/);
    const answer = start < 0 ? undefined : expectedBy(test.slice(start), test.split("\n", 1)[0] ?? "", isShell);
    const isAsked = ASKS.test(lines.slice(Math.max(0, at - 2), at + 1).join(" "));
    return answer && (isAsked || AGREES.test(answer)) ? [answer] : [];
  });
}

const TESTS = String.raw`[=!]==?|=~|!~| = | (?:eq|ne|in)\b|\.starts?_?[wW]ith\??\(`;

/** `rest` starts at the reply, within `line`. */
function expectedBy(rest: string, line: string, isShell: boolean): string | undefined {
  const operator = new RegExp(`^[^\\n]*?(?:${TESTS})`).exec(rest)?.[0];
  const operand = operator ? rest.slice(operator.length).trimStart() : line;
  if (!operator) return /["'/^[][Yy](es)?\b|\[[Yy]{2}\]/.test(line) ? (/yes/.test(line) ? "yes" : "y") : undefined;
  const spelled = /^[/^(]*((?:\[[A-Za-z]{2}\])+)/.exec(operand)?.[1];
  if (spelled) return agreeing(spelled.replace(/\[(.).\]/g, "$1").toLowerCase());
  const quoted = /^[([{]?(f?)(["'`])(.*?)\2/.exec(operand);
  const bare = /^[/^(]*(\$?\{?[\w.]+(?:\[\d\])?\}?)/.exec(operand)?.[1];
  const isText = quoted || isShell || operand.startsWith("/");
  const text = quoted?.[3] ?? (isText ? bare : bare && `{${bare.replace("$", "")}}`);
  return text && agreeing(text.replace(/[$#]?\{([\w.[\]]+)\}|\$(\w+)/g, "{{$1$2}}"));
}

/** A test for a refusal lets anything else pass. */
const agreeing = (word: string) => (/^(no?|q(uit)?)$/i.test(word) ? "y" : word);
