import { expect, test } from "vitest";
import { parseJsonStructure } from "../../src/trace/json.js";

test.each([
  ["[9007199254740993, -9007199254740995]", ["9007199254740993", "-9007199254740995"]],
  ["[9007199254740992, 1e21, 0.12345678901234566]", [9007199254740992, 1e21, 0.12345678901234566]],
  ['["id \\" 9007199254740993"]', ['id " 9007199254740993']],
])("%s loses no digit of an integer", (text, value) => {
  expect(parseJsonStructure(text)).toEqual(value);
});
