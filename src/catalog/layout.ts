import { SkilltwinError } from "../base/errors.js";

/** What a marketplace's layout says of a folder at or below one of its skills. */
export interface Position {
  publisher?: string;
  version?: string;
  /** The same for all versions of one skill. */
  lineage: string;
  /** The rest of the path, for a folder below the place where the layout puts a skill. */
  below?: string;
}

export type Layout = (relativeFolder: string) => Position | undefined;

const PLACEHOLDERS = ["{publisher}", "{name}", "{version}"];

/** The first pattern that fits a folder exactly decides, else the first that fits a folder above it. */
export function compileLayout(patterns: string[]): Layout {
  const expressions = patterns.map(toExpression);
  return (folder) => {
    const matches = expressions
      .map((expression) => expression.exec(folder)?.groups)
      .filter((each) => each !== undefined);
    const groups = matches.find(({ below }) => below === undefined) ?? matches[0];
    if (!groups) return undefined;
    const { publisher, name, version, below } = groups;
    return { publisher, version, below, lineage: [publisher, name, below].join("\0") };
  };
}

function toExpression(pattern: string): RegExp {
  const parts = pattern
    .replaceAll("\\", "/")
    .replace(/^\.\/|\/(SKILL\.md)?$/g, "")
    .split(/(\{[^}]*\}|\*)/);
  const named = parts.filter((part) => part.startsWith("{"));
  if (!named.includes("{name}") || named.some((part, at) => !PLACEHOLDERS.includes(part) || named.indexOf(part) < at)) {
    throw new SkilltwinError(
      `The layout "${pattern}" must hold {name}, and may hold {publisher} and {version} once each; * matches any other part. An example: skills/{publisher}/{name}`,
    );
  }
  const source = parts.map((part) => {
    if (part === "*") return "[^/]*";
    return named.includes(part) ? `(?<${part.slice(1, -1)}>[^/]+?)` : part.replace(/[^\w/]/g, "\\$&");
  });
  return new RegExp(`^${source.join("")}(?<below>/.+)?$`);
}
