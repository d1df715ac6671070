import type { Command } from "commander";
import { escapeLines } from "../../report/text/escape.js";

export function addSetupCommand(program: Command): void {
  program
    .command("setup")
    .description("install what is missing, then prove that the sandbox holds")
    .option("-y, --yes", "install system packages without asking")
    .option("--with <package...>", "also install these for skills to import: NAME or python:NAME, or npm:NAME")
    .option("--no-proof", "only install, as when building an image")
    .action(async (options: { yes?: boolean; with?: string[]; proof: boolean }) => {
      const { setup } = await import("../../setup/setup.js");
      await setup(
        { packages: options.with ?? [], proof: options.proof },
        {
          say: (line) => process.stdout.write(`${escapeLines(line)}\n`),
          confirm: async (question) => options.yes ?? (await ask(question)),
        },
      );
    });
}

/** With no terminal to ask on, the answer is no. */
async function ask(question: string): Promise<boolean> {
  if (!process.stdin.isTTY) return false;
  const { createInterface } = await import("node:readline/promises");
  const terminal = createInterface({ input: process.stdin, output: process.stderr });
  const answer = await terminal.question(`${question} [y/N] `).catch(() => "");
  terminal.close();
  return /^y(es)?$/i.test(answer.trim());
}
