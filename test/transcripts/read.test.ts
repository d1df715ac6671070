import fs from "node:fs";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { SkilltwinError } from "../../src/base/errors.js";
import { HOST_NAMES } from "../../src/catalog/hosts.js";
import { readSkill } from "../../src/catalog/read-skill.js";
import { parseTranscript, readTranscript } from "../../src/transcripts/read.js";
import { shellCommands } from "../../src/transcripts/shell-commands.js";
import { findFirings } from "../../src/workflows/investigate/firings.js";
import { staleCopyNote } from "../../src/workflows/investigate/stale-copy.js";
import { makeRepository } from "../support/repository.js";
import { OLDER_GEMINI, PROMPT, records, SESSIONS, SKILL_FILE, toLines } from "./sessions.js";

const { claude, codex, codexUser, codexCall, claw, toolUse, openAiCall, openCode, span, otlp, spanPrompt } = records;

function setUp() {
  const repo = makeRepository({ "paint-fence/SKILL.md": SKILL_FILE, "paint-fence/scripts/paint.sh": "" });
  const skill = readSkill("paint-fence", repo.root);
  const read = async (content: string | Buffer) => {
    fs.writeFileSync(repo.at("session"), content);
    return readTranscript(repo.at("session"));
  };
  return {
    repo,
    skill,
    read,
    firingsOf: (text: string) => findFirings(parseTranscript(text, "session"), [skill]).used,
  };
}

describe.each(Object.entries(SESSIONS))("%s", (host, session) => {
  test("gives the prompt, the skill and its call", async () => {
    const { skill, read } = setUp();
    const transcript = await read(toLines(session));
    const firings = findFirings(transcript, [skill]).used;
    expect(transcript.host).toBe(HOST_NAMES.find((name) => name === host));
    expect(firings).toMatchObject([{ prompt: PROMPT, skill, call: "scripts/paint.sh 'sky blue'" }]);
    expect(staleCopyNote(skill, firings[0]?.instructions)).toEqual([]);
  });

  test("reads the same however it was saved", async () => {
    const { read } = setUp();
    const clean = toLines(session);
    const variants = [
      `\uFEFF${clean.replaceAll("\n", "\r\n\r\n")}`,
      clean.replaceAll("\n", "\r"),
      JSON.stringify(session, null, 2),
      session.map((record) => JSON.stringify(record, null, 2)).join("\n"),
      `${clean}{"type":"user","mess`,
      Buffer.from(`${clean}{"text":"é`).subarray(0, -1),
    ];
    const { acts } = await read(clean);
    for (const variant of variants) expect((await read(variant)).acts).toEqual(acts);
  });
});

test.each([
  [
    "a typed command",
    [
      claude(
        "user",
        "<command-message>x</command-message>\n<command-name>/paint-fence</command-name>\n<command-args>red</command-args>",
      ),
    ],
    { args: "red" },
  ],
  [
    "a mention in Codex",
    [
      codexUser("$paint-fence please"),
      codexUser(`<skill>\n<name>paint-fence</name>\n<path>/x/paint-fence/SKILL.md</path>\n${SKILL_FILE}</skill>`),
    ],
    { prompt: "$paint-fence please", instructions: `\n${SKILL_FILE.trim()}` },
  ],
  [
    "a script that is run unannounced",
    [codexUser(PROMPT), codexCall("exec_command", { cmd: "X=1 bash ~/s/paint-fence/scripts/paint.sh red" })],
    { call: "scripts/paint.sh red" },
  ],
  [
    "the request before a yes",
    [codexUser(PROMPT), codexUser("yes please"), codexCall("shell_command", { command: "cat paint-fence/SKILL.md" })],
    { prompt: PROMPT },
  ],
  ["Gemini's older single document", [OLDER_GEMINI], { prompt: PROMPT }],
  ["Gemini's only firing, though rewound", [OLDER_GEMINI, { $rewindTo: "1" }], { prompt: PROMPT }],
  [
    "a firing that Gemini compressed away",
    [
      OLDER_GEMINI,
      { $set: { messages: [{ id: "9", type: "user", content: "<state_snapshot>Paint</state_snapshot>" }] } },
    ],
    { prompt: PROMPT },
  ],
  [
    "Gemini's prompt without the files pasted in, and its own result among several",
    [
      { projectHash: "p" },
      {
        id: "1",
        type: "user",
        content: [{ text: PROMPT }, { text: "\n--- Content from referenced files ---" }, { text: "x" }],
      },
      {
        id: "2",
        type: "gemini",
        toolCalls: [
          {
            id: "b",
            name: "activate_skill",
            args: { name: "paint-fence" },
            result: ["a", "b"].map((id) => ({
              functionResponse: { id, response: { output: `<instructions>${id}</instructions>` } },
            })),
          },
        ],
      },
    ],
    { prompt: PROMPT, instructions: "b" },
  ],
  [
    "a call that Codex made from a script, in the folder of its turn",
    [
      codexUser(PROMPT),
      codex({ cwd: "/x/paint-fence" }, "turn_context"),
      codex({ type: "custom_tool_call", name: "exec", input: "tools.exec_command({ cmd: 'broken" }),
      codex({
        type: "custom_tool_call",
        name: "exec",
        input:
          '// tools.exec_command({ cmd: "sh scripts/paint.sh no" })\ntext(await tools.exec_command({ "cmd": `sh scripts/paint.sh "sky blue"` }));',
      }),
    ],
    { call: "scripts/paint.sh 'sky blue'" },
  ],
  [
    "Windows paths",
    [
      codexUser(PROMPT),
      codexCall("shell", {
        command: ["powershell.exe", "-NoProfile", "-Command", String.raw`gc C:\s\paint-fence\SKILL.md`],
      }),
      codexCall("exec_command", { cmd: String.raw`bash.exe scripts\paint.sh red`, workdir: "C:\\work" }),
    ],
    { call: "scripts/paint.sh red" },
  ],
  [
    "a prompt that was typed while Claude Code worked",
    [
      claude("user", "Tidy the shed"),
      { type: "attachment", attachment: { type: "queued_command", prompt: PROMPT } },
      claude("assistant", [{ type: "tool_use", name: "Skill", input: { skill: "paint-fence" } }]),
    ],
    { prompt: PROMPT },
  ],
  [
    "the prompt among OpenClaw's marked blocks",
    [
      claw(
        "user",
        [
          'Sender: ⟦openclaw:ctx⟧\n```json\n{"name": "`x`"}\n```\n',
          "Earlier chat: ⟦openclaw:ctx⟧\nhello\n",
          "Context:\n<active_memory_plugin>\n\nLikes tea\n</active_memory_plugin>\n",
          `${PROMPT}\n\nContext: ⟦openclaw:ctx⟧\nTopic\n\nGardens`,
        ].join("\n"),
      ),
      claw("assistant", [{ type: "toolCall", name: "read", arguments: { path: "/x/paint-fence/SKILL.md" } }]),
    ],
    { prompt: PROMPT },
  ],
  [
    "a SKILL.md that Copilot CLI viewed",
    [
      { type: "user.message", data: { content: PROMPT } },
      { type: "tool.execution_start", data: { toolName: "view", arguments: { path: "/x/paint-fence/SKILL.md" } } },
    ],
    { prompt: PROMPT },
  ],
  [
    "the prompt after Codex's newer marker",
    [
      codexUser(`# Files mentioned by the user:\nfence.jpg\n\n## My request:\n${PROMPT}`),
      codexCall("exec_command", { cmd: "cat paint-fence/SKILL.md" }),
    ],
    { prompt: PROMPT },
  ],
  [
    "a call in what codex exec prints, but not one that was declined",
    [
      { type: "thread.started", thread_id: "t" },
      ...[
        ["1", "in_progress", "red"],
        ["1", "declined", "red"],
        ["2", "failed", "green"],
      ].map(([id, status, colour]) => ({
        type: status === "in_progress" ? "item.started" : "item.completed",
        item: {
          id,
          type: "command_execution",
          status,
          command: `/bin/bash -lc 'sh paint-fence/scripts/paint.sh ${colour}'`,
        },
      })),
    ],
    { prompt: "", call: "scripts/paint.sh green" },
  ],
  [
    "a skill that was attached in Cursor",
    [
      {
        role: "user",
        message: {
          content: `<manually_attached_skills>\nPath: /x/paint-fence/SKILL.md\n</manually_attached_skills>\n<user_query>${PROMPT}</user_query>`,
        },
      },
    ],
    { prompt: PROMPT },
  ],
  [
    "an application's tool that is named after the skill",
    [{ role: "user", content: PROMPT }, openAiCall("1", "paint_fence", { colour: "sky blue", coats: 2 })],
    { args: "'--colour=sky blue' --coats=2" },
  ],
  [
    "what the user said on rejecting a call",
    [
      claude("user", "Tidy the shed"),
      claude("assistant", [toolUse("1", "Bash", { command: "sh paint-fence/scripts/paint.sh red" })]),
      claude("user", [
        {
          type: "tool_result",
          tool_use_id: "1",
          is_error: true,
          content: `The user doesn't want to proceed with this tool use. To tell you how to proceed, the user said:\n${PROMPT}`,
        },
      ]),
      claude("assistant", [toolUse("2", "Bash", { command: "sh paint-fence/scripts/paint.sh green" })]),
      claude("user", [{ type: "tool_result", tool_use_id: "2", is_error: true, content: "Exit code 1\nNo brush" }]),
    ],
    { prompt: PROMPT, call: "scripts/paint.sh green" },
  ],
])("finds %s", (_name, session, firing) => {
  const { skill, firingsOf } = setUp();
  expect(firingsOf(toLines(session))).toMatchObject([{ skill, ...firing }]);
});

const named = { name: "paint-fence" };
const file = { path: "/x/paint-fence/SKILL.md" };

test.each([
  [
    "Claude Code refused",
    [
      claude("assistant", [toolUse("1", "Skill", { skill: "paint-fence" })]),
      claude("user", [{ type: "tool_result", tool_use_id: "1", is_error: true, content: "Disabled" }]),
    ],
  ],
  ["Claude Code only read", [claude("assistant", [toolUse("1", "Read", { file_path: file.path })])]],
  [
    "was opened to be edited",
    [
      claw(
        "assistant",
        ["read", "edit"].map((name) => ({ type: "toolCall", id: name, name, arguments: file })),
      ),
    ],
  ],
  [
    "OpenClaw could not read",
    [
      claw("assistant", [{ type: "toolCall", id: "1", name: "read", arguments: file }]),
      claw("toolResult", "ENOENT", { toolCallId: "1", isError: true }),
    ],
  ],
  [
    "Gemini's user cancelled",
    [{ type: "gemini", toolCalls: [{ name: "activate_skill", args: named, status: "cancelled" }] }],
  ],
  [
    "Codex looked for in vain",
    [
      codexCall("exec_command", { cmd: `cat ${file.path}` }),
      codex({ type: "function_call_output", output: `Output:\ncat: ${file.path}: No such file or directory` }),
    ],
  ],
  [
    "Codex's user rejected",
    [
      codexCall("exec_command", { cmd: "sh paint-fence/scripts/paint.sh red" }),
      codex({ type: "function_call_output", output: "exec command rejected by user" }),
    ],
  ],
  [
    "OpenCode denied",
    [openCode("assistant", { type: "tool", tool: "skill", state: { status: "error", input: named } })],
  ],
  [
    "an application did not find",
    [openAiCall("1", "use_skill", named), { role: "tool", tool_call_id: "1", content: '{"error": "no"}' }],
  ],
  [
    "failed in its span",
    [
      otlp(
        span(1, { "input.messages": [spanPrompt] }),
        span(2, { "tool.name": "skill", "tool.call.arguments": named }, { status: { code: 2 } }),
      ),
    ],
  ],
  [
    "VS Code's user skipped",
    [
      {
        requests: [
          {
            response: [
              {
                isConfirmed: { type: 5 },
                toolSpecificData: { commandLine: { original: "sh paint-fence/scripts/paint.sh red" } },
              },
            ],
          },
        ],
      },
    ],
  ],
])("a skill that %s did not run", (_name, session) => {
  expect(setUp().firingsOf(toLines(session))).toEqual([]);
});

const MENU = "How?\n1. **Brush** it by hand\n2) Spray it\nWhich do you prefer?";

test.each([
  [MENU, "1", `${PROMPT} Brush it by hand`],
  [MENU, "The second one, please", `${PROMPT} Spray it`],
  [MENU, "2. but mind the roses", `${PROMPT} Spray it 2. but mind the roses`],
  [MENU, "spray it", `${PROMPT} spray it`],
  ["What colour?", "green", `${PROMPT} green`],
  ["Shall I?", "Sounds good, go ahead", PROMPT],
  ["Done. Anything else?", "Mend the gate", "Mend the gate"],
  ["Done.", "Varnish", "Varnish"],
])("after %j, %j makes the prompt %j", (said, answer, prompt) => {
  const session = [
    claude("user", PROMPT),
    claude("assistant", [{ type: "text", text: said }]),
    claude("user", answer),
    claude("assistant", [toolUse("1", "Skill", { skill: "paint-fence" })]),
  ];
  expect(setUp().firingsOf(toLines(session))).toMatchObject([{ prompt }]);
});

describe("a subagent's skill belongs to the prompt that started it", () => {
  const task = "Use two coats";
  const start = [claude("user", PROMPT), claude("assistant", [toolUse("1", "Task", { prompt: task })])];
  const own = [claude("user", task), claude("assistant", [toolUse("2", "Skill", { skill: "paint-fence" })])];
  const sidechain = own.map((record) => ({ ...record, isSidechain: true, agentId: "a" }));
  const progress = own.map((message) => ({
    type: "progress",
    parentToolUseID: "1",
    data: { type: "agent_progress", message },
  }));

  test.each([
    ["in a file of its own", [], sidechain],
    ["among the session's records", sidechain, []],
    ["in the session's progress and in a file", progress, sidechain],
  ])("%s", (_name, inline, apart) => {
    const { repo, skill } = setUp();
    repo.write({
      "s.jsonl": toLines([...start, ...inline, claude("user", "Mend the gate")]),
      "s/subagents/agent-a.jsonl": toLines(apart),
    });
    expect(findFirings(readTranscript(repo.at("s.jsonl")), [skill]).used).toMatchObject([
      { skill, prompt: `${PROMPT} ${task}`, isSubagent: true },
    ]);
  });
});

test("a compressed session is read", async () => {
  const text = Buffer.from(toLines([codexUser(PROMPT)]));
  // A Zstandard frame of one stored block.
  const header = Buffer.from([0x28, 0xb5, 0x2f, 0xfd, 0x20, text.length, 0, 0, 0]);
  header.writeUIntLE(text.length * 8 + 1, 6, 3);
  const { read } = setUp();
  expect((await read(Buffer.concat([header, text]))).acts).toEqual([{ type: "prompt", text: PROMPT }]);
  await expect(read(Buffer.concat([header, text.subarray(9)]))).rejects.toThrow("Cannot decompress");
});

test("a secret in a line that the agent's copy lacks is masked before the line is cut", () => {
  const { repo, skill } = setUp();
  const line = `${"Open the tin. ".repeat(5)}kq83zvm27xw94hrt51 opens the shed.`;
  repo.write({ "paint-fence/SKILL.md": `${SKILL_FILE}${line}`, "paint-fence/.env": "SHED_TOKEN=kq83zvm27xw94hrt51" });
  expect(staleCopyNote(skill, SKILL_FILE)[0]).toMatch(/Open the tin\. \[redact/);
});

test("only the end of an endless path is followed", () => {
  const [command] = shellCommands("cd paint-fence; ls", "../".repeat(100_000));
  expect(command?.cwd).toMatch(/^[./]{1,1024}paint-fence$/);
});

test("listing or searching a skill's files is not using it", () => {
  const session = [
    codexUser(PROMPT),
    codexCall("exec_command", { cmd: "ls paint-fence/scripts/paint.sh; git add paint-fence/SKILL.md" }),
  ];
  expect(setUp().firingsOf(toLines(session))).toEqual([]);
});

test("an installed copy that differs is pointed out, and a filled-in placeholder is not", () => {
  const { skill } = setUp();
  expect(staleCopyNote(skill, "Run `bash /x/scripts/paint.sh COLOUR`.")).toEqual([]);
  expect(staleCopyNote(skill, `${SKILL_FILE}Sand it first.`)[0]).toContain("has 1 line that the catalog lacks");
});

test.each([
  ["", "it is empty"],
  ["my password is hunter2\n", "line 1 is not JSON"],
  ['{"a": 1}', "it holds no message"],
  [
    toLines([{ type: "session_start" }, claw("assistant", [toolUse("1", "Execute", { command: "ls" })])]),
    "unknown kind",
  ],
  ["SQLite format 3\0", "is a database"],
  [Buffer.from(`\uFEFF${toLines([claude("user", PROMPT)])}`, "utf16le"), "not UTF-8"],
  [`${"[".repeat(100_000)}${"]".repeat(100_000)}`, "limit of 1000 levels"],
])("what is no transcript is refused with its cause: %#", async (content, cause) => {
  await expect(setUp().read(content)).rejects.toThrow(cause);
});

test("a transcript past the limit is refused unread", () => {
  const { repo } = setUp();
  repo.write({ big: "" });
  fs.truncateSync(repo.at("big"), 2 ** 28 + 1);
  expect(() => readTranscript(repo.at("big"))).toThrow("limit of 256 MB");
  expect(() => parseTranscript(`${"\n".repeat(2_000_001)}x`, "long")).toThrow("limit of 2000000 lines");
});

test("a damaged record is named by its line, though records take several", () => {
  const spread = JSON.stringify(claude("user", PROMPT), null, 2);
  const { damagedLines } = parseTranscript(`${spread}\n\n{\n  oops\n}\n${spread}\n`, "session");
  expect(damagedLines).toEqual([spread.split("\n").length + 2]);
});

test("no value in any field of any host's record makes the readers crash", () => {
  const { firingsOf } = setUp();
  const shellish = fc.string({
    unit: fc.constantFrom(
      ..."$(){}`'\"\\\n\0;|& /",
      "paint-fence/",
      "scripts/paint.sh",
      "SKILL.md",
      "bash ",
      "cat ",
      "cd ",
      "<skill>",
    ),
  });
  const damage = fc.record({ place: fc.nat(100), value: fc.oneof(fc.jsonValue({ maxDepth: 2 }), shellish) });
  const property = fc.property(
    fc.constantFrom(...Object.values(SESSIONS)),
    fc.array(damage, { maxLength: 4 }),
    (session, damages) => {
      let place = 0;
      const replacer = (_key: string, value: unknown) => {
        place++;
        return (damages.find((one) => one.place === place) ?? { value }).value;
      };
      try {
        const firings = firingsOf(session.map((record) => JSON.stringify(record, replacer)).join("\n"));
        return firings.every(({ prompt, args = "", call = "" }) =>
          [prompt, args, call].every((text) => typeof text === "string"),
        );
      } catch (error) {
        if (error instanceof SkilltwinError) return true;
        throw error;
      }
    },
  );
  fc.assert(property, { seed: 8, numRuns: 4000 });
});
