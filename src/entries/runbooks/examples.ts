const PLACEHOLDER = /"?\{\{([^{}]+)\}\}"?/;
const WORD = /^"([^"]*)"|^[^\s"']+/;

/** The value of each placeholder, if `example` is `template` with a word or a quoted text for each. */
export function valuesIn(template: string, example: string): Map<string, string> | undefined {
  const [start = "", ...parts] = template.split(PLACEHOLDER);
  if (parts.length === 0 || !example.startsWith(start)) return undefined;
  const values = new Map<string, string>();
  let rest = example.slice(start.length);
  while (parts.length > 0) {
    const [name = "", following = ""] = parts.splice(0, 2);
    const taken = takeValue(rest, following);
    if (!taken) return undefined;
    values.set(name, taken.value);
    rest = taken.rest;
  }
  return rest ? undefined : values;
}

/** A bare value may be only the start of a word, as in `{{name}}.service`. */
function takeValue(text: string, following: string): { value: string; rest: string } | undefined {
  const [word = "", quoted] = WORD.exec(text) ?? [];
  const end = quoted === undefined && following ? text.indexOf(following, 1) : word.length;
  if (end < 1 || end > word.length || !text.startsWith(following, end)) return undefined;
  return { value: quoted ?? text.slice(0, end), rest: text.slice(end + following.length) };
}
