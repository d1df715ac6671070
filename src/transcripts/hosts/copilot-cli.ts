import { field, textField } from "../../base/loose-json.js";
import { toolArguments } from "../messages.js";
import { fileRead, type Step, type TranscriptReader, typedPrompt } from "../step.js";

export const copilotCli: TranscriptReader = {
  host: "copilot-cli",
  recognises: (record) => ["session.start", "user.message", "skill.invoked"].includes(textField(record, "type")),
  read: (records) => records.flatMap(eventSteps),
};

function eventSteps(event: unknown): Step[] {
  const data = (key: string) => textField(event, "data", key);
  switch (field(event, "type")) {
    case "user.message":
      // The host sends a skill's text to the model as a message of its own.
      return data("content").startsWith("<skill-context") ? [] : typedPrompt(data("content"));
    case "skill.invoked":
      return [{ type: "skill", name: data("name") }, ...fileRead(data("path"), data("content"))];
    case "tool.execution_start": {
      const call = toolArguments(field(event, "data", "arguments"));
      if (data("toolName") === "view") return fileRead(textField(call, "path"));
      const command = textField(call, "command");
      return command ? [{ type: "shell", command }] : [];
    }
    default:
      return [];
  }
}
