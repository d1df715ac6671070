// Control characters drive a terminal, and the bidirectional marks reorder what it shows.
const UNSAFE = /[\p{Cc}\p{Bidi_Control}\p{Zl}\p{Zp}]/gu;

/** Makes text that a skill wrote or printed safe to show as part of one line. */
export function escapeText(text: string): string {
  return text.replace(UNSAFE, (character) => {
    if (character === "\n") return "\\n";
    if (character === "\t") return "\\t";
    return `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
  });
}

/** The same, for text whose line breaks are ours. */
export function escapeLines(text: string): string {
  return text.split("\n").map(escapeText).join("\n");
}
