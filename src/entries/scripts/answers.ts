import type { Interface } from "../../analysis/arguments/facts.js";
import { wordsOf } from "../../analysis/arguments/names.js";
import type { Parameter } from "../../analysis/arguments/signature.js";

/** An answer to a prompt: words, and the parameters whose values are typed again. */
export type Answer = (string | Parameter)[];

export function answersOf({ prompts = [] }: Interface, parameters: Parameter[]): Answer[] {
  const valued = parameters.filter(({ takesValue, place }) => takesValue !== false && place.at !== "stdin");
  const parameterFor = (variable: string) => {
    const name = wordsOf(variable.replace(/^\w+\./, "")).join();
    const isNamed = ({ names, spellings }: Parameter) =>
      [...names, ...spellings].some((one) => wordsOf(one).join() === name);
    const number = /^(?:sys\.argv\[)?(\d)/.exec(variable)?.[1];
    const isAt = ({ position }: Parameter) => position === Number(number) - 1;
    return valued.find(number ? isAt : isNamed) ?? valued.find(({ required }) => required) ?? "y";
  };
  return prompts.map((prompt) =>
    prompt.split(/\{\{(.*?)\}\}/).map((part, index) => (index % 2 ? parameterFor(part) : part)),
  );
}

/** Whether standard input serves only to answer prompts: nothing shows data arriving there. */
export function isOnlyAsked({ place, examples, names, hints }: Parameter, answers: Answer[]): boolean {
  const hasData =
    examples.some((text) => /\s/.test(text.trim())) || names.length > 0 || hints.some(({ kinds }) => kinds?.length);
  return place.at === "stdin" && answers.length > 0 && !hasData;
}
