import type { Fence } from "../instructions/markdown.js";

const SQL = /^((pg|my|pl)?sql|postgres(ql)?|psql)$/;
const SETTINGS = /^(ya?ml|json|ini|toml|conf|cfg|nginx|apache|hcl|properties|systemd|cron(tab)?|xml)$/;
/** A database client that is left waiting for statements, on a fence's last line. */
const OPEN_CLIENT =
  /(?:^|\n)((?:sudo .*)?\b(?:psql|mysql|mariadb|clickhouse-client) (?!.*(?:(?<!\S)-\w*[cef]\b|--(?:command|execute|query|file)|\s[<|>]\s|<<)).*)\s*$/;
const ORDER_TO_WRITE =
  /\b(add|append|put|write|create|save|paste|set)\b[^\n]*`(\/(?:etc|opt|srv|var)\/[^\s`]*[^\s`/])`[^\n`]*$/i;

/** Turns what a reader is told to paste, into a client that is open or a file on a server, into the shell that does so. */
export function withPastedText(fences: Fence[]): Fence[] {
  const result: Fence[] = [];
  let client: string | undefined;
  for (const fence of fences) {
    const piped = (command: string) => ({
      ...fence,
      language: "bash",
      text: `${command} <<'PASTED'\n${fence.text.trimEnd()}\nPASTED\n`,
    });
    const [, verb = "", file] = (SETTINGS.test(fence.language) && ORDER_TO_WRITE.exec(fence.lead.slice(-300))) || [];
    if (client && SQL.test(fence.language)) {
      // The client's own line has now been said with each fence of statements.
      const opener = result.pop() as Fence;
      result.push({ ...opener, text: opener.text.replace(OPEN_CLIENT, "") }, piped(client));
    } else if (file) result.push(piped(`tee ${/^a/i.test(verb) ? "-a " : ""}${file} >/dev/null`));
    else {
      client = OPEN_CLIENT.exec(fence.text)?.[1];
      result.push(fence);
    }
  }
  return result;
}
