import fs from "node:fs";
import http from "node:http";
import type { AddressInfo } from "node:net";
import path from "node:path";
import { afterEach, expect, onTestFinished, test, vi } from "vitest";
import { locateModel } from "../../src/text/model-files.js";
import { check } from "../../src/workflows/check.js";
import { layOut } from "../support/file-tree.js";
import { checkFiles, described, UNRELATED, verdicts } from "../support/skill-files.js";

afterEach(() => vi.unstubAllEnvs());

const PARAPHRASES = described({
  ...UNRELATED,
  a: "Make pictures smaller.",
  b: "Reduce the size of pictures.",
});

test("the model finds a paraphrase that words miss, and gives the same report from the store", async () => {
  const options = { model: "default", cacheDir: layOut() };
  expect(verdicts(await checkFiles(PARAPHRASES))).toEqual([]);
  const cold = await checkFiles(PARAPHRASES, options);
  expect(verdicts(cold)).toEqual(["SEMANTIC_DUPLICATE a b"]);
  expect(fs.readdirSync(options.cacheDir)).not.toEqual([]);
  expect(await checkFiles(PARAPHRASES, options)).toEqual(cold);

  const strict = { "skilltwin.config.json": '{"version": 1, "thresholds": {"semantic": 0.99}}' };
  expect(verdicts(await checkFiles({ ...PARAPHRASES, ...strict }, options))).toEqual([]);
});

test("a relative store lies in the given working directory", async () => {
  const cwd = layOut(PARAPHRASES);
  await check({ cwd, model: "default", cacheDir: "store" });
  expect(fs.readdirSync(cwd)).toContain("store");
});

test("unlike parameters lower the score, and like ones raise it", async () => {
  const script = (...flags: string[]) =>
    `import argparse\np = argparse.ArgumentParser()\n${flags.map((flag) => `p.add_argument("--${flag}")\n`).join("")}print(p.parse_args())\n`;
  const config = { "skilltwin.config.json": '{"version": 1, "thresholds": {"semantic": 0.6}}' };
  const scoreWith = async (second: string) => {
    const files = { ...PARAPHRASES, ...config, "a/run.py": script("width", "quality"), "b/run.py": second };
    const { findings } = await checkFiles(files, { model: "default", cacheDir: layOut() });
    return findings.find(({ rule }) => rule === "SEMANTIC_DUPLICATE")?.evidence.scores?.embedding ?? Number.NaN;
  };
  expect(await scoreWith(script("width", "quality"))).toBeGreaterThan(
    (await scoreWith(script("bucket", "owner"))) + 0.1,
  );
});

test("routes a prompt that shares no word with its skill, with a model from a folder", async () => {
  const model = path.dirname((await locateModel("default", ".")).tokenizer);
  const cases = JSON.stringify([
    { skill: "water-ferns", positive: [{ prompt: "my houseplants look thirsty", top_k: 1 }] },
  ]);
  const files = { ...described(UNRELATED), "cases.json": cases };
  expect(verdicts(await checkFiles(files))).toEqual(["ROUTING_MISS water-ferns"]);
  expect(verdicts(await checkFiles(files, { model, cacheDir: layOut() }))).toEqual([]);
});

test("a folder that holds no working model names the way out", async () => {
  const broken = { "m/tokenizer.json": "{}", "m/tokenizer_config.json": "{}", "m/model.onnx": "junk" };
  await expect(checkFiles({ ...PARAPHRASES, "m/": "" }, { model: "m" })).rejects.toThrow(
    /no tokenizer.json.*--model none/,
  );
  await expect(checkFiles({ ...PARAPHRASES, ...broken }, { model: "m", cacheDir: layOut() })).rejects.toThrow(
    "--model none",
  );
});

test("a download is made once, and one that breaks off leaves nothing behind", async () => {
  let requests = 0;
  const hub = http.createServer((request, response) => {
    requests++;
    if (request.url?.startsWith("/some/cut/"))
      response.writeHead(200, { "content-length": 99 }).write("{", () => response.destroy());
    else response.writeHead(request.url?.includes("quantized") ? 404 : 200).end("{}");
  });
  await new Promise<void>((listening) => hub.listen(0, "127.0.0.1", listening));
  onTestFinished(() => void hub.close());
  const cache = layOut();
  vi.stubEnv("XDG_CACHE_HOME", cache);
  vi.stubEnv("HF_ENDPOINT", `http://127.0.0.1:${(hub.address() as AddressInfo).port}`);

  await expect(locateModel("some/cut", cache)).rejects.toThrow("Cannot load the model some/cut");
  expect(fs.readdirSync(cache, { recursive: true }).filter((name) => name.includes("tokenizer"))).toEqual([]);
  expect((await locateModel("some/whole", cache)).weights).toMatch(/onnx.model\.onnx$/);
  requests = 0;
  await locateModel("some/whole", cache);
  expect(requests).toBe(0);
});
