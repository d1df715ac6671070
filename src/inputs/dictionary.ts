import { type AST, parseRegExpLiteral, RegExpSyntaxError } from "@eslint-community/regexpp";
import type { SourceFile } from "../analysis/source-file.js";
import { type Node, walk } from "../analysis/tree/node.js";
import { parseFile } from "../analysis/tree/parsed-file.js";

const MOST_PHRASES = 30;
const MOST_SPELLINGS = 12;
const LONGEST_PATTERN = 300;
const LONGEST_PHRASE = 60;
/** How often a pattern's "one or more" is taken. */
const USUAL_REPEATS = 3;

const PATTERN_SYNTAX = /\\.|\[.+\]|\(.*\|.*\)|\w\|\w|^\^.|.\$$|\{\d/;
/** The patterns inside a program for sed or awk. */
const SLASHED = /(?<=(?:^|[\s;{(!~s])\/)(?:[^/\\\n]|\\.)+(?=\/)/g;
/** Options, modules, encodings and messages are in every script, and languages differ on what else ends a line. */
const NO_PHRASE =
  /^ *$|^--?[a-z]|^(node:.*|fs|path|util|utf-?8.*|__main__|[rwa]b?|store_true|use strict)$|(\p{L}+:? ){3}|(?!\t)[\p{Cc}\p{Cs}\u2028\u2029]/iu;
const POSIX_CLASSES: Record<string, string> = { space: " \t", blank: " \t", digit: "0-9", upper: "A-Z" };

/** Texts that a skill's code may be looking for: its short strings, and matches of its patterns. The rarest come first. */
export function dictionaryOf(sources: SourceFile[]): string[] {
  const phrases = sources.flatMap(stringsIn).flatMap((text) => {
    if (PATTERN_SYNTAX.test(text)) return text.length > LONGEST_PATTERN ? [] : matchesOf(text);
    return /^\P{ASCII}+$/u.test(text) && !/\p{Lo}/u.test(text) ? [...text] : [text];
  });
  const isWord = (phrase: string) => Number(/^[a-z ]+:? ?$/.test(phrase));
  return [...new Set(phrases)]
    .filter((phrase) => phrase.length <= LONGEST_PHRASE && !NO_PHRASE.test(phrase))
    .sort((a, b) => isWord(a) - isWord(b))
    .slice(0, MOST_PHRASES);
}

function stringsIn(source: SourceFile): string[] {
  const strings: string[] = [];
  // The name after a dot is a literal in the tree, too.
  const members = new Set<Node>();
  walk(parseFile(source).structure().body, (node) => {
    if (node.is === "index") members.add(node.key);
    if (node.is === "record") strings.push(...node.fields.map(([key]) => key).filter((key) => /\W/.test(key)));
    if (node.is === "literal" && typeof node.value === "string" && !members.has(node)) strings.push(node.value);
  });
  return source.language === "shell" ? strings.flatMap((word) => word.match(SLASHED) ?? word) : strings;
}

/** A few texts that match a pattern, among which each of its alternatives appears. */
function matchesOf(pattern: string): string[] {
  const portable = pattern
    .replaceAll("(?P<", "(?<")
    .replace(/^\(\?[a-z]+\)/, "")
    .replace(/\[:(\w+):\]/g, (_, name) => POSIX_CLASSES[name] ?? "a-z");
  try {
    return spellings(parseRegExpLiteral(new RegExp(portable)).pattern, new Map());
  } catch (error) {
    if (error instanceof SyntaxError || error instanceof RegExpSyntaxError) return [pattern];
    throw error;
  }
}

/** `closed` holds the groups that have ended. A reference to any other matches nothing. */
function spellings(node: AST.Node, closed: Map<AST.Node, string[]>): string[] {
  const spell = (inner: AST.Node) => spellings(inner, closed);
  switch (node.type) {
    case "Pattern":
    case "Group":
    case "CapturingGroup": {
      const texts = node.alternatives.flatMap(spell).map((text) => text.slice(0, LONGEST_PATTERN));
      closed.set(node, texts.slice(0, MOST_SPELLINGS));
      return texts.slice(0, MOST_SPELLINGS);
    }
    case "Alternative": {
      const parts = node.elements.map(spell);
      const length = Math.max(1, ...parts.map((part) => part.length));
      return Array.from({ length }, (_, n) => parts.map((part) => part[n % part.length]).join(""));
    }
    case "Quantifier": {
      const repeat = (text: string) => {
        const usual = /^\w$/.test(text) ? USUAL_REPEATS : 1;
        return text.repeat(Math.min(node.max, Math.max(node.min, usual), LONGEST_PHRASE)).slice(0, LONGEST_PATTERN);
      };
      return spell(node.element).map(repeat);
    }
    case "CharacterClass":
      return node.negate ? ["x"] : node.elements.flatMap(spell).slice(0, MOST_SPELLINGS);
    case "CharacterClassRange":
      return spell(node.max.value < 128 ? node.max : node.min);
    case "CharacterSet":
      if (node.kind === "any" || node.negate) return ["x"];
      return [{ digit: "7", space: " ", word: "x", property: "x" }[node.kind]];
    case "Backreference":
      return [node.resolved].flat().flatMap((group) => closed.get(group) ?? "");
    case "Character":
      return [String.fromCodePoint(node.value)];
    default:
      return [""];
  }
}
