import { inSeconds } from "../../trace/equivalences.js";
import type { Found } from "./quantities.js";

/** `key: value` or `key=value` in one span of code or in two, and a field of JSON or YAML. */
const SETTING =
  /(?:(?<=[`"{(]|, |^\s{0,12})([a-z][\w.]{1,40})[`"]?(?:: ?| ?= ?)|`([a-z][\w.]{1,40})` (?:(?:set )?to |of |is |as )?(?=[`"\d]))`?(?:"([^"\n]{1,40})"|'([^'\n]{1,40})'|([\w#@][\w#@./:-]{0,40})(?=[`,})]|\.?\s*$))/gm;
/** Their values are made up anew on each call. */
const FREE_TEXT =
  /(^|[_.])(title|text|body|description|message|summary|subject|comment|note|content|query|q|jql|reason|name|ids?|key|url|date|time|start|end|email|tool|ts|number|from|to|https?)$/;
const PLACEHOLDER = /[<>{}$…]|\.{3}|^[A-Z]+_[A-Z_]+$/;

/** The named arguments that a text spells out. */
export function settingsIn(text: string): Found[] {
  return [...text.matchAll(SETTING)].flatMap(
    ({ 0: whole, 1: joined, 2: apart, 3: double, 4: single, 5: bare, index }) => {
      const key = snakeCase(joined ?? apart ?? "");
      const value = (double ?? single ?? bare ?? "").replace(/\.$/, "");
      if (FREE_TEXT.test(key) || PLACEHOLDER.test(value) || value.split(" ").length > 3) return [];
      return [
        {
          kind: `setting ${key}`,
          value: inSeconds(value).toLowerCase().replace(/^#/, ""),
          span: [index, index + whole.length],
        },
      ];
    },
  );
}

export function snakeCase(name: string): string {
  return name
    .replace(/(?<=[a-z\d])(?=[A-Z])/g, "_")
    .replaceAll("-", "_")
    .toLowerCase();
}
