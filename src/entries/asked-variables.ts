import { MAX_SAID } from "./complaints.js";
import { fakeValues, isSetting, isSystemVariable } from "./slots/environment.js";

/** Fake values for the environment variables that an error asks for. */
export function variablesAskedFor(said: string): Record<string, string> {
  const asking =
    /not (set|found|configured|defined|provided)|unset|missing|required|\bset\b|\bexport\b|\bneeds?\b|without|unbound variable|KeyError|env(ironment)?\b|环境变量|未设置|未配置|请设置|缺少/i;
  const names = said
    .slice(0, MAX_SAID)
    .split("\n")
    .filter((line) => asking.test(line) && !/^\s*(usage:|File "|at )/i.test(line))
    .flatMap((line) => {
      const isOfVariables = /env(ironment)?\b|variable|export|KeyError|环境变量/i.test(line);
      const found =
        line.match(
          /(?<![\w/.-])[A-Z][A-Z\d]*(?:_[A-Z\d]+)+(?![\w/])|(?<=export |KeyError: '|\$)[A-Z]{3,}\b|\b[A-Z]{3,}(?=: unbound| environment)/g,
        ) ?? [];
      return found.filter((name) => isOfVariables || isSetting(name) || /\bset\b/i.test(line));
    });
  return fakeValues(
    names.filter(
      (name) =>
        !isSystemVariable(name) && !/^(ERR|E|YOUR|MODULE)_|_(ERROR|FOUND|REQUIRED|MISSING)$|^MISSING_/.test(name),
    ),
  );
}
