import { forEachChild, parse, type SyntaxNode } from "unbash";
import { shellLine } from "../../base/shell-line.js";

const PLACEHOLDER = /\{\{([\p{L}\p{N}-]+)\}\}/gu;

/** Puts each value where its placeholder stands, written so that the shell reads it as text whatever the quoting. */
export function fillRunbook(runbook: string, values: ReadonlyMap<string, string>): string {
  const blanked = runbook.replace(PLACEHOLDER, (whole, name: string) =>
    values.has(name) ? "x".repeat(whole.length) : whole,
  );
  const script = parse(blanked);
  return runbook.replace(PLACEHOLDER, (whole, name: string, at: number) => {
    const value = values.get(name);
    if (value === undefined) return whole;
    const around = ancestorsAt(script, at);
    const holder = around.findLast((node) => node.type === "Word" || node.type === "HereDocBody");
    const encoded = holder ? encodeInside(blanked.slice(holder.pos, at), value) : value;
    const backticks = around.filter((node) => node.type === "CommandExpansion" && node.text.startsWith("`"));
    return backticks.reduce((text) => text.replace(/[\\`]/g, "\\$&"), quoteInside(around, encoded) ?? whole);
  });
}

function ancestorsAt(root: SyntaxNode, at: number): SyntaxNode[] {
  // A here-document's body lies past the end of its command, so no branch can be ruled out by its range.
  let found: SyntaxNode[] = [];
  const visit = (node: SyntaxNode, above: SyntaxNode[]) => {
    const path = [...above, node];
    if (node.pos <= at && at < node.end && path.length > found.length) found = path;
    forEachChild(node, (child) => visit(child, path));
  };
  visit(root, []);
  return found;
}

/** An agent would escape a value that it writes into a JSON string or a URL. */
function encodeInside(before: string, value: string): string {
  const opensJsonString = /[{[,:]\s*\\?"[^"]*$/.test(before) && /[{[]\s*\\?"/.test(before);
  if (opensJsonString) return JSON.stringify(value).slice(1, -1);
  if (/^["']?(https?:\/\/|\$)\S*[?&][^\s=]+=[^\s&]*$/.test(before))
    return encodeURIComponent(Buffer.from(value).toString());
  if (/^["']?https?:\/\/[^\s/]+\/\S*$/.test(before)) return encodeURI(Buffer.from(value).toString());
  return value;
}

/** Undefined in a comment. */
function quoteInside(around: SyntaxNode[], value: string): string | undefined {
  if (around.some((node) => node.type.startsWith("Arithmetic") && node.type !== "ArithmeticFor")) {
    return /^-?\d+$/.test(value) ? value : "0";
  }
  let isInWord = false;
  for (const node of around.toReversed()) {
    if (node.type === "SingleQuoted") return value.replaceAll("'", `'\\''`);
    if (node.type === "AnsiCQuoted") return value.replace(/[\\']/g, "\\$&");
    if (node.type === "DoubleQuoted" || node.type === "LocaleString") return value.replace(/[\\"$`]/g, "\\$&");
    if (node.type === "ParameterExpansion") return `"${value.replace(/[\\"$`]/g, "\\$&")}"`;
    if (node.type === "HereDoc" && !isInWord) {
      const text = node.delimiter?.quoted ? value : value.replace(/[\\$`]/g, "\\$&");
      const lines = text.split("\n");
      return lines.map((line) => (line.replace(/^\t+/, "") === node.delimiter?.value ? `${line} ` : line)).join("\n");
    }
    if (node.type === "Word") isInWord = true;
    if (node.type === "Command" || node.type === "Statement" || node.type === "Script") break;
  }
  return isInWord ? shellLine([value]) : undefined;
}
