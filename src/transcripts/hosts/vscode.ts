import { field, listField, textField } from "../../base/loose-json.js";
import { type Act, fileRead, type TranscriptReader, typedPrompt } from "../act.js";

const SNAPSHOT = 0;
const SET = 1;
const PUSH = 2;
/** Of the ways in which a tool call is confirmed, "denied" and "skipped". */
const NOT_RUN: unknown[] = [false, 0, 5];

export const vsCode: TranscriptReader = {
  format: "VS Code",
  host: "vscode",
  recognises: (record) => Array.isArray(field(record, "v", "requests") ?? field(record, "requests")),
  read: (records) =>
    finalRequests(records).flatMap(({ prompt, response }) => [...typedPrompt(prompt), ...response.flatMap(partActs)]),
};

/** The file is a snapshot followed by patches. Only those to the requests and their responses matter here. */
function finalRequests(records: unknown[]) {
  const toRequest = (value: unknown) => ({
    prompt: textField(value, "message", "text"),
    response: [...listField(value, "response")],
  });
  let requests: ReturnType<typeof toRequest>[] = [];
  for (const record of records) {
    const [kind = SNAPSHOT, value] = [field(record, "kind"), field(record, "v")];
    if (kind === SNAPSHOT && vsCode.recognises(record))
      requests = listField(value ?? record, "requests").map(toRequest);
    const [root, index, key, ...deeper] = listField(record, "k");
    if (root !== "requests" || deeper.length || (kind !== SET && kind !== PUSH)) continue;
    const amend = <Item>(list: Item[] | undefined, items: Item[]) => {
      const keep = kind === SET ? 0 : field(record, "i");
      if (typeof keep === "number") list?.splice(keep);
      for (const item of items) list?.push(item);
    };
    if (index === undefined) amend(requests, listField(value).map(toRequest));
    else if (typeof index === "number" && key === "response") amend(requests[index]?.response, listField(value));
  }
  return requests;
}

function partActs(part: unknown): Act[] {
  if (NOT_RUN.includes(field(part, "isConfirmed", "type") ?? field(part, "isConfirmed"))) return [];
  if (!field(part, "kind") && textField(part, "value")) return [{ type: "said", text: textField(part, "value") }];
  const terminal = field(part, "toolSpecificData", "commandLine");
  const command = textField(terminal, "userEdited") || textField(terminal, "original");
  if (command) return [{ type: "shell", command }];
  if (!/read_?file|skill/i.test(textField(part, "toolId"))) return [];
  const files = Object.values(field(part, "invocationMessage", "uris") ?? {});
  return files.flatMap((uri) => fileRead(textField(uri, "path")));
}
