import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { afterAll } from "vitest";

/** A skill whose script runs `steps`, each of which may use the one argument, `$1`. */
export function scriptedSkill(
  folder: string,
  description: string,
  steps: string[],
  frontMatter = "",
): Record<string, string> {
  const name = path.posix.basename(folder);
  return {
    [`${folder}/SKILL.md`]: `---\nname: ${name}\ndescription: ${description}\n${frontMatter}---\n${description}\n\n\`\`\`sh\nbash {baseDir}/scripts/${name}.sh QUEUE\n\`\`\`\n`,
    [`${folder}/scripts/${name}.sh`]: `#!/bin/bash\nset -eu\n${steps.join("\n")}\n`,
  };
}

export const REQUEUE = [
  'brokerctl pause --queue "$1"',
  'brokerctl requeue --queue "$1" --dead-letters',
  'brokerctl resume --queue "$1"',
];
export const REQUEUE_AND_WAKE = [...REQUEUE, 'brokerctl wake --queue "$1" --consumers'];
export const MEASURE = ['metricsctl graph --series depth --of "$1"'];

/** One store for all the tests of a file, so that each skill is observed once. */
export function sharedCache(): string {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), "skilltwin-cache-"));
  afterAll(() => fs.rmSync(folder, { recursive: true, force: true }));
  return folder;
}
