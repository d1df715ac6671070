/** What a guide defines once and uses later, in whichever fence. */
export interface Shorthands {
  /** Variables, with the text that they were given. */
  values: ReadonlyMap<string, string>;
  /** Functions and aliases of one line, with their bodies. */
  commands: ReadonlyMap<string, string>;
}

const ASSIGNMENT =
  /^[ \t]*(?:export |readonly |local )?(\w+)=(?:["'(]([\w./:@= -]+)["')]|([\w./:@-]+))[ \t]*(?:#.*)?$/gm;
const FUNCTION = /^[ \t]*([\w-]+) ?\(\) *\{([^\n;]{1,400})"\$@"[ ;]*\}/gm;
const ALIAS = /^[ \t]*alias ([\w-]+)=["']([^\n]{1,400})["'][ \t]*$/gm;

/** In a script every variable is a constant. In a guide a single word is as likely an example, so it stays an input. */
export function shorthandsIn(shell: string, isScript: boolean): Shorthands {
  const defined = (pattern: RegExp) =>
    [...shell.matchAll(pattern)].map(([, name = "", quoted, bare]) => [name, quoted ?? bare ?? ""] as const);
  return {
    values: new Map(defined(ASSIGNMENT).filter(([, value]) => isScript || /(^| )--?[a-z]/.test(value))),
    commands: new Map([...defined(FUNCTION), ...defined(ALIAS)]),
  };
}
