import type { Assignment, HereDoc, Redirect, Word } from "unbash";

interface Span {
  pos: number;
  end: number;
}

/** The words of a parsed command without their quotes, and between them its operators and keywords. */
export function shellWords(script: string, node: Span): string[] {
  let at = node.pos;
  const upTo = (pos: number) =>
    script
      .slice(at, pos)
      .replace(/#.*|\\\n/g, "")
      .match(/\S+/g) ?? [];
  const words = valuesIn(node)
    .sort((a, b) => a.pos - b.pos)
    .flatMap(({ pos, end, value = script.slice(pos, end) }) => {
      const before = upTo(pos);
      at = end;
      return [...before, value];
    });
  return [...words, ...upTo(node.end)];
}

function valuesIn(node: unknown): (Span & { value?: string })[] {
  if (typeof node !== "object" || node === null) return [];
  const known = node as Word | Assignment | HereDoc | Redirect;
  const { pos, end } = known;
  if (known.type === "Word") return [{ pos, end, value: known.value }];
  if (known.type === "HereDoc") return [{ pos, end, value: `<<${known.body.text.trim()}` }];
  // `2>&1` names no file, and is one word.
  if (known.type === "Redirect" && known.operator.endsWith("&")) return [{ pos, end }];
  if (known.type !== "Assignment") return Object.values(node).flatMap(valuesIn);
  const value = known.value.type === "Word" ? `${known.name}=${known.value.value}` : undefined;
  return [{ pos, end, value }];
}
