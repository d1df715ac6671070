#!/usr/bin/env node
import { readFileSync } from "node:fs";
import { Command, CommanderError } from "commander";
import { SkilltwinError } from "../base/errors.js";
import { packagePath } from "../base/package-path.js";
import { escapeLines } from "../report/text/escape.js";
import { redactSecrets } from "../secrets/redact.js";
import { COMMANDS } from "./commands/registry.js";
import { tuneEngine } from "./tune-engine.js";

const { version, description } = JSON.parse(readFileSync(packagePath("package.json"), "utf8"));
const program = new Command("skilltwin").description(description).version(version).exitOverride();
// A usage error quotes the argument at fault.
program.configureOutput({ outputError: (text, write) => write(redactSecrets(text)) });
for (const addCommand of COMMANDS) addCommand(program);

// Node's own status for a crash is 1, which here would mean "findings".
process.on("uncaughtException", (error) => {
  reportFailure(error);
  process.exit();
});

program.hook("preAction", (_, command) => tuneEngine(command.name()));
await program.parseAsync().catch(reportFailure);

function reportFailure(error: unknown): void {
  if (error instanceof CommanderError) {
    process.exitCode = error.exitCode === 0 ? 0 : 2;
    return;
  }
  const text =
    error instanceof SkilltwinError
      ? error.message
      : `internal error. Please report it.\n${error instanceof Error ? error.stack : error}`;
  process.stderr.write(`skilltwin: ${escapeLines(redactSecrets(text))}\n`);
  process.exitCode = 2;
}
