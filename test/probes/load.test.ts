import { execFileSync } from "node:child_process";
import fs from "node:fs";
import { isIP } from "node:net";
import { gunzipSync } from "node:zlib";
import { Ajv } from "ajv";
import { load as parseYaml } from "js-yaml";
import { describe, expect, test } from "vitest";
import { groupBy } from "../../src/base/group-by.js";
import { hashData } from "../../src/base/hash.js";
import { packagePath } from "../../src/base/package-path.js";
import { digestContent, digestProbe } from "../../src/probes/digest.js";
import { applyFilter } from "../../src/probes/filters.js";
import { readSpecFile } from "../../src/probes/kind-spec.js";
import { loadProbes } from "../../src/probes/load.js";
import { PROBE_KINDS, type Probe, type ProbeKind } from "../../src/probes/probe.js";
import { redactSecrets } from "../../src/secrets/redact.js";
import { describeBinary } from "../../src/trace/binary.js";
import { layOut } from "../support/file-tree.js";

const probes = loadProbes();
const textOf = ({ content }: Probe) => (content.type === "text" ? content.text : "");
const filesOf = ({ content }: Probe) => (content.type === "tree" ? content.files : {});
const plain = (kind: ProbeKind) => probes.of(kind).filter(({ edge }) => !edge);
const counts = (values: string[]) => [...groupBy(values, (value) => value).values()].map(({ length }) => length);
const expectNoTies = (values: unknown[], id: string) => expect(new Set(values).size, id).toBe(values.length);

test.each([...PROBE_KINDS, "shared"])("the spec %s fits the schema", (name) => {
  const validate = new Ajv().compile(
    JSON.parse(fs.readFileSync(packagePath("probes", "kind-spec.schema.json"), "utf8")),
  );
  validate(readSpecFile(name));
  expect(validate.errors).toBeNull();
});

test("probes/digests.json pins every byte; after a change, run vitest with --update", async () => {
  const digests = Object.fromEntries(PROBE_KINDS.map((kind) => [kind, hashData(probes.of(kind).map(digestProbe))]));
  await expect(`${JSON.stringify(digests, null, 2)}\n`).toMatchFileSnapshot("../../probes/digests.json");
});

describe.each(PROBE_KINDS)("%s", (kind) => {
  const all = probes.of(kind);

  test("has enough distinct probes, and eight plain ones first", () => {
    expect(all.length).toBeGreaterThanOrEqual(kind === "media" ? 18 : 64);
    expectNoTies(
      all.map(({ id }) => id),
      kind,
    );
    expectNoTies(
      all.map(({ content }) => digestContent(content)),
      kind,
    );
    expect(all.slice(0, 8).filter(({ edge }) => edge)).toEqual([]);
    expect(plain(kind).length / all.length).toBeCloseTo(0.45, 1);
  });

  test("is fully expanded, holds nothing that would be redacted, and is ASCII where plain", () => {
    for (const probe of all) {
      expect(textOf(probe), probe.id).not.toContain("$(");
      expect(redactSecrets(textOf(probe)), probe.id).toBe(textOf(probe));
      if (!probe.edge) expect(textOf(probe), probe.id).toMatch(/^[ -~\t\n]*$/);
    }
  });
});

test("no tracer holds another or occurs in another kind", () => {
  const tracers = probes.of("identifier").flatMap((probe) => textOf(probe).match(/[a-z]+/g) ?? []);
  expectNoTies(tracers, "tracers");
  expect(new Set(tracers.map(({ length }) => length)).size).toBe(1);
  const elsewhere = PROBE_KINDS.flatMap((kind) => (kind === "identifier" ? [] : probes.of(kind).map(textOf))).join();
  expect(tracers.filter((tracer) => elsewhere.includes(tracer))).toEqual([]);
});

test("single values are valid and have no final newline", () => {
  for (const probe of probes.of("count")) expect(textOf(probe)).toMatch(/^[1-9]\d*$/);
  for (const probe of probes.of("number")) expect(textOf(probe)).toMatch(/^-?\d+(\.\d+)?$/);
  for (const probe of probes.of("date")) expect(new Date(textOf(probe)).toISOString().slice(0, 10)).toBe(textOf(probe));
  for (const probe of probes.of("url"))
    expect(new URL(textOf(probe)).hostname).toMatch(/(^|\.)example\.(com|org|net)$/);
});

test("addresses, moments, records and compressed files are valid", () => {
  for (const probe of probes.of("ip")) expect(isIP(textOf(probe)), probe.id).not.toBe(0);
  for (const probe of probes.of("timestamp")) expect(Date.parse(textOf(probe)), probe.id).not.toBeNaN();
  for (const probe of probes.of("roman")) expect(textOf(probe), probe.id).toMatch(/^[MDCLXVI]+$/i);
  for (const probe of probes.of("jsonl"))
    for (const line of textOf(probe).match(/.+/g) ?? []) expect(JSON.parse(line), probe.id).toHaveProperty("name");
  for (const { id, content } of probes.of("gzip"))
    expect(content.type === "binary" && gunzipSync(content.bytes).length, id).toBeGreaterThan(0);
});

test("git can read every diff", () => {
  for (const probe of probes.of("diff")) {
    const options = { cwd: layOut({}), input: textOf(probe), encoding: "utf8" } as const;
    expect(execFileSync("git", ["apply", "--numstat"], options), probe.id).toMatch(/^\d+\t\d+\t/);
  }
});

test.each([
  ["luhn-check", "7992739871", "79927398713"],
  ["isbn-check", "978-0-306-40615-", "978-0-306-40615-7"],
  ["isbn-check", "080442957", "080442957X"],
  ["iban-check", "GB00WEST12345698765432", "GB82WEST12345698765432"],
  ["roman", "1994", "MCMXCIV"],
])("%s turns %s into %s", (filter, text, expected) => expect(applyFilter(text, filter)).toBe(expected));

test.each([
  ["text", /[éïñü]/i],
  ["text", /&\w+;/],
  ["text", / $/],
  ["lines", /\t/],
  ["lines", /\[0m/],
  ["lines", /<.*&/],
] as const)("three early probes of %s match %s", (kind, edge) => {
  expect(
    probes
      .of(kind)
      .slice(0, 64)
      .map(textOf)
      .filter((text) => edge.test(text)).length,
  ).toBeGreaterThanOrEqual(3);
});

test("JSON and YAML parse, and each selector of a plain probe leads to a value", () => {
  for (const probe of [...probes.of("json"), ...probes.of("yaml")]) {
    const data = (probe.kind === "json" ? JSON.parse : parseYaml)(textOf(probe));
    for (const selector of probe.edge ? [] : probe.selectors) {
      expect(
        selector.split(".").reduce((value, key) => value[key], data[0] ?? data),
        probe.id,
      ).toBeDefined();
    }
  }
});

test("a table's selectors are its columns, the one with the edge first", () => {
  for (const probe of probes.of("csv")) {
    expect(textOf(probe).split(/\r?\n/)[0]?.split(","), probe.id).toEqual(expect.arrayContaining(probe.selectors));
  }
  const firstOf = (id: string) => probes.of("csv").find((probe) => probe.id === id)?.selectors[0];
  expect([firstOf("csv/quoted-comma"), firstOf("csv/negative")]).toEqual(["name", "amount"]);
});

test("plain lines and logs have no ties to rank", () => {
  for (const probe of plain("lines")) expectNoTies(counts(textOf(probe).trim().split("\n")), probe.id);
  for (const probe of plain("log")) expectNoTies(counts(textOf(probe).match(/INFO|WARN|ERROR|DEBUG/g) ?? []), probe.id);
});

test("the files of a plain folder differ in size, unless they are copies", () => {
  for (const probe of plain("folder")) {
    const contents = [...new Set(Object.values(filesOf(probe)).map(String))];
    expect(contents.length).toBeGreaterThanOrEqual(12);
    expectNoTies(
      contents.map(({ length }) => length),
      probe.id,
    );
    expectNoTies(counts(Object.keys(filesOf(probe)).map((file) => file.replace(/.*\./, ""))), probe.id);
  }
});

test("git finds no fault in any repository, and sees only the changes that the id names", () => {
  for (const probe of probes.of("git")) {
    const cwd = layOut(filesOf(probe));
    const git = (...args: string[]) => execFileSync("git", args, { cwd, encoding: "utf8", stdio: "pipe" });
    expect(git("fsck", "--strict"), probe.id).toBe("");
    expect(git("status", "--short") !== "", probe.id).toBe(/staged|modified|untracked/.test(probe.id));
    if (!probe.edge) expectNoTies(counts(git("log", "--format=%an").trim().split("\n")), probe.id);
  }
});

test.each(["image", "pdf", "workbook", "document", "slides", "archive", "sqlite"] as const)(
  "every %s decodes",
  async (kind) => {
    for (const { id, content } of probes.of(kind)) {
      const description = await describeBinary(content.type === "binary" ? content.bytes : new Uint8Array());
      expect(description?.text, id).toMatch(/\n./);
    }
  },
);

test.each(["empty-files", "empty-folders", "spaces-in-names", "upper-case-names", "duplicates"])(
  "three early folders have %s",
  (edge) => {
    const early = probes.of("folder").slice(0, 36);
    expect(early.filter(({ id }) => id.startsWith(`folder/${edge}`))).toHaveLength(3);
  },
);
