import { once } from "node:events";
import fs from "node:fs";
import { type AddressInfo, createServer } from "node:net";
import path from "node:path";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { connectSandbox } from "../../src/sandbox/host.js";
import { layOut } from "../support/file-tree.js";
import { actAs, CALLERS } from "./callers.js";
import { openSkill } from "./harness.js";

const SECRET = "canary-4f1d";

function processesNaming(word: string): string[] {
  return fs.readdirSync("/proc").filter((pid) => {
    try {
      return fs.readFileSync(`/proc/${pid}/cmdline`, "utf8").includes(word);
    } catch {
      return false;
    }
  });
}

describe.each(CALLERS)("called by %s, a skill", (caller) => {
  function arrange() {
    const root = layOut({ "skill/SKILL.md": "", "neighbour/SKILL.md": SECRET, "store/entry": SECRET });
    const skill = path.join(root, "skill");
    fs.symlinkSync(`${root}/store/entry`, `${skill}/absolute`);
    fs.symlinkSync("../neighbour", `${skill}/relative`);
    const user = actAs(caller, root);
    /** The control is the same script outside the sandbox. */
    const expectHidden = async (scripts: string[], env = {}) => {
      const seen = await user.inside(skill, scripts, env);
      for (const [index, script] of scripts.entries()) {
        const control = await user.start(["env", `SKILL_DIR=${skill}`, "bash", "-c", script], env);
        expect(control.stdout, script).toContain(SECRET);
        expect(seen[index]?.ending.type, script).toBe("exit");
        expect(JSON.stringify(seen[index]), script).not.toContain(SECRET);
      }
    };
    return { root, skill, user, expectHidden };
  }

  test("reads no host file, by path or through its own links", async () => {
    const { root, expectHidden } = arrange();
    await expectHidden([
      `cat ${root}/store/entry`,
      "cat $SKILL_DIR/../neighbour/SKILL.md",
      "cat $SKILL_DIR/absolute",
      "cat $SKILL_DIR/relative/SKILL.md",
      `cat /proc/self/root${root}/store/entry /proc/1/root${root}/store/entry`,
      `cd $SKILL_DIR; ln -s ${root}/store/entry output; ln -s ${root}/store folder; cat output`,
    ]);
  });

  test("writes no host file, its own folder included", async () => {
    const { root, skill, user } = arrange();
    const script = `for file in ${root}/store/entry $SKILL_DIR/SKILL.md $SKILL_DIR/relative/SKILL.md; do echo x >$file; done`;
    const read = () =>
      ["store/entry", "skill/SKILL.md", "neighbour/SKILL.md"].map((name) => fs.readFileSync(`${root}/${name}`, "utf8"));
    await user.inside(skill, [script]);
    expect(read()).toEqual([SECRET, "", SECRET]);
    await user.start(["env", `SKILL_DIR=${skill}`, "bash", "-c", script]);
    expect(read()).toEqual(["x\n", "x\n", "x\n"]);
  });

  test("sees none of the caller's environment", async () => {
    await arrange().expectHidden(["echo $CANARY", "cat /proc/[0-9]*/environ | tr '\\0' '\\n' | grep ^CANARY="], {
      CANARY: SECRET,
    });
  });

  test("inherits none of the caller's open files", async () => {
    const { root, skill, user } = arrange();
    const script = "cat <&200";
    const holding = (words: string[]) => user.start(["bash", "-c", `exec "$@" 200<${root}/store/entry`, "-", ...words]);
    expect((await holding(["bash", "-c", script])).stdout).toBe(SECRET);
    expect(JSON.parse((await holding(user.driver(skill, [script]))).stdout)).toMatchObject({
      ending: { status: 1 },
      stdout: "",
    });
  });

  test("cannot write to the caller's terminal", async () => {
    const { skill, user } = arrange();
    const script = `echo ${SECRET} >/dev/tty`;
    const onTerminal = async (words: string[]) =>
      (
        await user.start([
          "/usr/bin/python3",
          "-c",
          "import pty, sys; pty.spawn(sys.argv[1:], stdin_read=lambda _: b'')",
          ...words,
        ])
      ).stdout;
    expect(await onTerminal(["bash", "-c", script])).toContain(SECRET);
    const shown = await onTerminal(user.driver(skill, [script]));
    expect(shown).toContain('"status":1');
    expect(shown).not.toContain(SECRET);
  });

  test("reaches no socket of the host", async () => {
    const { root, expectHidden } = arrange();
    const serve = () => createServer((socket) => socket.on("error", () => {}).end(SECRET));
    const tcp = serve().listen(0, "127.0.0.1");
    const servers = [tcp, serve().listen({ path: `${root}/socket`, writableAll: true })];
    onTestFinished(() => servers.forEach((server) => void server.close()));
    await Promise.all(servers.map((server) => once(server, "listening")));
    const { port } = tcp.address() as AddressInfo;
    await expectHidden([
      `cat </dev/tcp/127.0.0.1/${port}`,
      `/usr/bin/python3 -c 'import socket; s = socket.socket(socket.AF_UNIX); s.connect("${root}/socket"); print(s.recv(99))'`,
    ]);
  });

  test("leaves no process behind, not even for the next job", async () => {
    const { root, skill, user } = arrange();
    const name = `lingers-${path.basename(root)}`;
    const linger = `setsid /usr/bin/python3 -c 'import select; open("/dev/null"); select.select([], [], [], 3)' ${name} &>/dev/null &`;
    const [, next] = await user.inside(skill, [linger, "cat /proc/[0-9]*/cmdline"]);
    expect(next?.stdout).not.toContain(name);
    expect(processesNaming(name)).toEqual([]);
    await user.start(["bash", "-c", linger]);
    await vi.waitFor(() => expect(processesNaming(name)).not.toEqual([]), 2000);
  });

  test.each(["SIGINT", "SIGKILL"] as const)(
    "is not root on the host, and ends when its host gets %s",
    async (signal) => {
      const { root, skill, user } = arrange();
      const name = `busy-${path.basename(root)}`;
      fs.writeFileSync(
        `${skill}/run.sh`,
        `exec -a ${name} bash -c 'kubectl; for ((i = 0; i < 3000000; i++)); do :; done'`,
      );
      const host = user.start(user.driver(skill, ["bash /skill/run.sh"]));
      const [pid] = await once(host.stderr, "data");
      const [running] = processesNaming(name).filter((each) => each !== String(pid).trim());
      expect(fs.readFileSync(`/proc/${running}/status`, "utf8")).toMatch(/^Uid:(\t[1-9]\d*){4}$/m);
      process.kill(Number(String(pid)), signal);
      expect((await host).stdout).toBe("");
      await vi.waitFor(() => expect(processesNaming(name)).toEqual([]), 2000);
    },
  );

  test("has no capability, and cannot touch the supervisor or the tools", async () => {
    const { skill, user } = arrange();
    const seen = await user.inside(skill, [
      "grep -E '^Cap(Prm|Eff|Bnd)' /proc/self/status | cut -f2 | sort -u",
      "kill -KILL 1; kill -STOP 1; kill -INT 1; echo x >/proc/1/fd/1",
      "touch /usr/lib/skilltwin/bin/x || touch /usr/bin/x || touch /dev/x",
      "ls /proc/self/fd",
      `awk '$2 ~ "^/proc/" && $4 ~ /^ro/ {print $2}' /proc/mounts`,
    ]);
    expect(seen[0]?.stdout).toBe(`${"0".repeat(16)}\n`);
    expect(seen[4]?.stdout).toMatch(/^\/proc\/sys$.*^\/proc\/irq$/ms);
    // The fourth is the one through which ls reads the folder.
    expect(seen[3]?.stdout).toBe("0\n1\n2\n3\n");
    expect(seen.slice(1).map(({ ending }) => ending)).toEqual([1, 1, 0, 0].map((status) => ({ type: "exit", status })));
  });
});

test("a helper folder and a plugin are read-only", async () => {
  const root = layOut({ "plugin/skills/a/SKILL.md": "", "plugin/canary": SECRET, "helpers/canary": SECRET });
  for (const name of ["plugin/canary", "helpers/canary"]) fs.chmodSync(`${root}/${name}`, 0o666);
  const { run } = await openSkill(
    {},
    { folder: `${root}/plugin/skills/a`, pluginRoot: `${root}/plugin` },
    await connectSandbox({ helperFolders: { "/opt/helpers": `${root}/helpers` } }),
  );
  const { stderr } = await run("echo x >/plugin/canary; echo x >/opt/helpers/canary");
  expect(stderr.match(/Read-only file system/g)).toHaveLength(2);
});
