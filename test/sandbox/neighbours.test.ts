import fs from "node:fs";
import path from "node:path";
import { range } from "es-toolkit/math/range";
import { expect, onTestFinished, test, vi } from "vitest";
import { drawBlueprint } from "../../src/sandbox/blueprint.js";
import { connectSandbox } from "../../src/sandbox/host.js";
import { makeKit } from "../../src/sandbox/kit.js";
import { LIMITS } from "../../src/sandbox/limits.js";
import { inspectMachine } from "../../src/sandbox/machine.js";
import { LANES } from "../../src/sandbox/nursery.js";
import { Pool } from "../../src/sandbox/pool.js";
import { runtimePart, STAMP_FILE } from "../../src/sandbox/runtime.js";
import { openSandbox } from "../../src/sandbox/sandbox.js";
import { layOut } from "../support/file-tree.js";
import { ECHO, openSkill, shell, text } from "./harness.js";

const SECRET = "canary-77c2";
const WARM = { argv: ["python3", "/skill/a.py"] };

test("a skill finds nothing of one that runs at the same time", async () => {
  const look = `import glob, os, socket
def dial(family, address):
    with socket.socket(family) as client: return client.connect_ex(address) == 0
print(os.path.exists("/tmp/mark"), os.path.exists("/usr/bin/markctl"), os.path.exists("/dev/pts/0"),
      any(b"marker" in open(name, "rb").read() for name in glob.glob("/proc/[0-9]*/cmdline")),
      dial(socket.AF_INET, ("127.0.0.1", 41234)), dial(socket.AF_UNIX, "\\0mark"))`;
  const hold = `import os, socket, subprocess
open("/tmp/mark", "w"); terminal = os.openpty()
servers = [socket.socket(), socket.socket(socket.AF_UNIX)]
for server, address in zip(servers, [("127.0.0.1", 41234), "\\0mark"]): server.bind(address); server.listen()
subprocess.run(["python3", "/skill/look.py", "marker"]); subprocess.run(["markctl"])
import select; select.select([], [], [], 20)`;
  const host = await connectSandbox();
  const holder = await openSkill({ "a.py": hold, "look.py": look }, { commands: ["markctl"] }, host);
  const neighbour = await openSkill({ "a.py": look }, {}, host);
  await neighbour.run(WARM);
  let looked: ReturnType<typeof neighbour.run> | undefined;
  const command: typeof ECHO.command = (effect) => {
    looked = neighbour.run(WARM);
    return ECHO.command(effect);
  };
  const control = await holder.run(WARM, { responder: { ...ECHO, command } });
  expect(control.stdout).toBe("True True True True True True\nran markctl\n");
  expect((await looked)?.stdout).toBe("False False False False False False\n");
});

test("a warm Python holds nothing of an earlier skill in its memory", async () => {
  const search = `import re
wanted, found = re.compile(b"canary-77[c]2"), False
with open("/proc/self/mem", "rb", 0) as memory:
    for span, mode, *_ in [line.split() for line in open("/proc/self/maps")]:
        if mode.startswith("rw"):
            start, end = (int(edge, 16) for edge in span.split("-"))
            memory.seek(start); found = found or bool(wanted.search(memory.read(end - start)))
print(found)`;
  const host = await connectSandbox();
  const first = await openSkill({ "a.py": `${search}\nOWN = "${SECRET}"` }, {}, host);
  expect((await first.run(WARM)).stdout).toBe("True\n");
  await first.close();
  expect((await (await openSkill({ "a.py": search }, {}, host)).run(WARM)).stdout).toBe("False\n");
});

test.each([[], ["pandas"]])("a fork of the template with %s is confined as a new process is", async (...preload) => {
  const source = `import os, platform
print(platform.node())
print([line for line in open("/proc/self/status") if line.startswith(("Cap", "Seccomp", "NoNewPrivs", "SigBlk"))])
print(open("/proc/self/limits").read(), open("/proc/self/oom_score_adj").read(), os.listdir("/proc/self/fd"))
print([os.readlink(f"/proc/self/ns/{name}") for name in sorted(os.listdir("/proc/self/ns"))], os.listdir("/"))`;
  const { run } = await openSkill({ "a.py": source }, { preload });
  const fresh = await run("exec python3 /skill/a.py");
  expect(fresh.stdout).toMatch(/CapEff:\\t0{16}.*Seccomp:\\t2/);
  expect((await run(WARM)).stdout).toBe(fresh.stdout);
});

test("what a skill does is the same however many came before it", async () => {
  const source = `import json, os, random
class Item:
    def __init__(self, number): self.number = number
print(object(), [].append, os.getpid(), random.random(), {"a", "b", "c"}, [item.number for item in set(map(Item, range(99)))])`;
  const host = await connectSandbox();
  const seen = new Set<string>();
  for (const _ of range(60)) {
    const { run, close } = await openSkill({ "a.py": source }, { preload: ["json"] }, host);
    seen.add((await run(WARM)).stdout);
    await close();
  }
  expect([...seen]).toEqual([expect.stringContaining("object at 0x")]);
});

test("a skill that holds as many processes as it may leaves its neighbour as many", async () => {
  const script = `mkfifo rest; for _ in {1..${LIMITS.processes - 8}}; do read -t 5 <>rest & done; read -t 0.5 <>rest; echo forked`;
  const host = await connectSandbox();
  const skills = await Promise.all(range(3).map(() => openSkill({}, {}, host)));
  const results = await Promise.all(skills.map(({ run }) => run(script)));
  expect(results.map(({ stdout, stderr }) => stdout + stderr)).toEqual(range(3).map(() => "forked\n"));
});

test("more skills than one nursery holds can be open at once, each with its own files", async () => {
  const host = await connectSandbox();
  const names = range(LANES + 2).map(String);
  const skills = await Promise.all(names.map((name) => openSkill({ name }, {}, host)));
  expect(await Promise.all(skills.map(async ({ run }) => (await run("cat /skill/name")).stdout))).toEqual(names);
});

test.each([
  [1, { type: "exit", status: 0 }],
  [2, { type: "limit", limit: "lost" }],
])("a call whose sandbox is killed %d times ends as %o, and takes no neighbour with it", async (kills, ending) => {
  const kit = await makeKit({ machine: inspectMachine(), runtime: [], helperFolders: {} });
  const pool = new Pool(kit);
  const leases = vi.spyOn(pool, "lease");
  const blueprint = drawBlueprint(kit, { folder: layOut(), commands: [], aliases: [], preload: [] });
  const [neighbour, victim] = [await openSandbox(pool, blueprint), await openSandbox(pool, blueprint)];
  onTestFinished(async () => void (await Promise.all([victim.close(), neighbour.close()])));
  const job = { calls: [shell("kubectl")], world: 0 as const, files: {}, responder: ECHO };
  let left = kills;
  const command: typeof ECHO.command = (effect) => {
    if (left-- > 0) leases.mock.settledResults.at(-1)?.value.lane.hangUp();
    return ECHO.command(effect);
  };
  expect((await victim.run({ ...job, responder: { ...ECHO, command } })).calls[0]?.ending).toEqual(ending);
  for (const sandbox of [neighbour, victim]) {
    expect(text((await sandbox.run(job)).calls[0]?.stdout)).toBe("ran kubectl\n");
  }
  expect(leases).toHaveBeenCalledTimes(2 + kills);
});

test("a script that gets SIGKILL is lost, not failed", async () => {
  const { run } = await openSkill({ "a.py": "import os; os.kill(os.getpid(), 9)" });
  for (const call of [WARM, "python3 /skill/a.py; exit $?"]) {
    expect((await run(call)).ending).toEqual({ type: "limit", limit: "lost" });
  }
});

test("packages added with --with are in the sandbox, and never imported outside it", async () => {
  const data = layOut();
  fs.chmodSync(data, 0o755);
  vi.stubEnv("XDG_DATA_HOME", data);
  const { folder } = runtimePart("python-extra", inspectMachine().python);
  fs.mkdirSync(folder, { recursive: true });
  fs.writeFileSync(path.join(folder, STAMP_FILE), JSON.stringify({ version: 1, packages: [] }));
  // `subprocess`, which every template imports, tries this name first.
  fs.writeFileSync(path.join(folder, "msvcrt.py"), "import builtins; builtins.tried = True; raise ModuleNotFoundError");
  fs.writeFileSync(path.join(folder, "added.py"), "WORD = 'added'");
  const host = await connectSandbox();
  vi.unstubAllEnvs();
  const source = "import added, builtins, subprocess; print(added.WORD, hasattr(builtins, 'tried'))";
  const { run } = await openSkill({ "a.py": source }, {}, host);
  expect((await run("python3 /skill/a.py")).stdout).toBe("added True\n");
  expect((await run(WARM)).stdout).toBe("added False\n");
});
