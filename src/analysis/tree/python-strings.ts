export const decodeEscapes = (text: string) =>
  text.replace(/\\([nt"'\\])/g, (_, escaped: string) => ({ n: "\n", t: "\t" })[escaped] ?? escaped);

/** The value of a string literal. Any other text is left as it is. */
export function unquote(source: string): string {
  const [, prefix = "", , text] = /^(\w*)("""|'''|["'])(.*)\2$/s.exec(source) ?? [];
  if (text === undefined) return source;
  return /r/i.test(prefix) ? text : decodeEscapes(text);
}
