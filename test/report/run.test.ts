import { expect, test } from "vitest";
import { renderRun } from "../../src/report/text/run.js";
import { run } from "../../src/workflows/run.js";
import { catalogOf } from "../support/sweeps.js";

test("a replayed command shows its folder, user and variables", async () => {
  const script = "dbctl status; cd /srv/app; STAGE='pre prod' sudo -u app dbctl stop";
  const result = await run("a", ["bash", "-c", script], { cwd: catalogOf({ a: ["dbctl status"] }) });
  expect(renderRun(result)).toContain("  dbctl status\n  cd /srv/app && sudo -u app STAGE='pre prod' dbctl stop\n");
});

test("a new repository is shown without git's sample hooks", async () => {
  const script = "git init -q; echo 'make test' > .git/hooks/pre-push";
  const shown = renderRun(await run("a", ["bash", "-c", script], { cwd: catalogOf({ a: ["git init"] }) }));
  expect(shown.match(/hooks\/\S+/g)).toEqual(["hooks/pre-push"]);
});
