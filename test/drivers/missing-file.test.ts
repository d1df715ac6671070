import { expect, test } from "vitest";
import { settingsAskedFor } from "../../src/drivers/script/missing-file.js";
import { createResponder } from "../../src/world/replies/responder.js";
import { shapeOf } from "../../src/world/replies/shape.js";
import { fence, planOf } from "../support/plans.js";

const responder = createResponder(shapeOf([{ language: "shell", text: 'jq -r .broker.zone "$SETTINGS"' }]));

test("a token file holds the same whether the code or a refusal names it", () => {
  const { homeFiles } = planOf(fence("bash t.sh"), { "t.sh": 'brokerctl --as "$(cat "$HOME/.rota/token")"' });
  expect(homeFiles).toEqual({ "~/.rota/token": expect.stringMatching(/^fake\w+$/) });
  expect(settingsAskedFor("cat: ~/.rota/token: No such file or directory", responder)).toEqual(homeFiles);
});

test("a JSON file holds the keys that the code reads", () => {
  const files = settingsAskedFor("/skill/config.json not found.", responder);
  expect(JSON.parse(files["/skill/config.json"] ?? "").broker).toHaveProperty("zone");
});

test.each([
  ["Missing ~/.rota/config.toml", { "~/.rota/config.toml": "" }],
  ["/skill/auth.py: no such file", {}],
  ["Saved ~/.rota/config.json", {}],
])("%s", (said, files) => {
  expect(settingsAskedFor(said, responder)).toEqual(files);
});
